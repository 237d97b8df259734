name: History or weights
question: What do an adapter's weights add to the student's history as an input?
recipe: compact
settings:
  pooledEpochs: 10000
  pooledMaxExamples: 120000
  adapterMaxExamples: 2000
seeds: [1, 2]
simulators: [studentsim]
sweep:
  # At 0 the weights stay those of stage 1, and only the history is the student's.
  adapterLearningRate: [0, 0.0005, 0.002]
