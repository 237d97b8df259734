name: Guided share
question: How many guided records does responsiveness need, and what do they cost in fidelity?
recipe: compact
settings:
  # Every point stops at the same number of examples, however many passes that takes.
  pooledEpochs: 10000
  pooledMaxExamples: 120000
  adapterMaxExamples: 2000
seeds: [1, 2]
simulators: [studentsim]
sweep:
  guidedShare: [0, 0.05, 0.2, 0.5]
