name: Pooled students or one repeated
question: Does stage 1 gain from many players, or only from its number of steps?
recipe: compact
settings:
  # As many passes as it takes, so that every point has the same steps.
  pooledEpochs: 10000
  pooledMaxExamples: 120000
  adapterMaxExamples: 2000
seeds: [1, 2]
simulators: [studentsim, pooled]
sweep:
  # The last is more than any pool has.
  poolPlayers: [1, 30, 1000000]
reference:
  poolPlayers: 1000000
