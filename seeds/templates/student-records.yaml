name: Records per student
question: How much of a student's past does their simulator need?
recipe: compact
settings:
  pooledEpochs: 10000
  pooledMaxExamples: 120000
  adapterMaxExamples: 2000
seeds: [1, 2]
simulators: [studentsim, pooled]
sweep:
  # Stage 1 does not depend on this, so it is trained once for each seed.
  studentRecords: [10, 100, 1000]
