name: Guided share
question: How many guided records does responsiveness need, and what do they cost in fidelity?
recipe: compact
settings:
  # As many passes as it takes, so that every point has the same steps.
  pooledEpochs: 10000
  pooledMaxExamples: 120000
  adapterMaxExamples: 2000
seeds: [1, 2]
simulators: [studentsim]
sweep:
  guidedShare: [0, 0.05, 0.2, 0.5]
