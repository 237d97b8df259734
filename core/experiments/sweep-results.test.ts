import fc from "fast-check";
import { expect, it } from "vitest";
import { describeWith } from "../../test/support/prerequisites.ts";
import { askPython } from "../../test/support/python.ts";
import { type Cell, summarizeSweep } from "./sweep-results.ts";

/** By point, seed and student. The first point is the reference. */
function cellsOf(points: ((number | null)[] | null)[][]): Cell[] {
  const scored = (scores: (number | null)[]): Map<string, number> =>
    new Map(scores.flatMap((score, student) => (score === null ? [] : [[`S${student}`, score] as const])));
  return points.map((seeds, rank) => ({
    simulator: "studentsim",
    settings: { rank },
    isReference: rank === 0,
    trials: seeds.map((scores, seed) => ({ seed, scores: scores && scored(scores) })),
  }));
}

describeWith("Python", "a sweep's statistics against SciPy", (python) => {
  it("averages seeds within a student, then pairs, tests and corrects", () => {
    const exactly = <Item>(item: fc.Arbitrary<Item>, length: number) =>
      fc.array(item, { minLength: length, maxLength: length });
    const score = fc.integer({ min: 100, max: 300 }).map((hundredths) => -hundredths / 100);
    const cases = fc.sample(exactly(exactly(exactly(score, 8), 3), 4), { seed: 1, numRuns: 8 });
    const oracle = `import numpy as np
from scipy import stats
def summarize(scores):
    own = scores.mean(axis=1)
    interval = lambda x: [x.mean(), *stats.ttest_1samp(x, 0).confidence_interval()]
    size = lambda x, axis: np.abs(x.sum(axis=axis)).round(9)
    p = [stats.permutation_test((x - own[0],), size, permutation_type="samples", alternative="greater").pvalue for x in own[1:]]
    order = np.argsort(p)
    holm = np.minimum(1, np.maximum.accumulate(np.sort(p) * np.arange(len(p), 0, -1)))[np.argsort(order)]
    spread = scores.mean(axis=2).std(axis=1, ddof=1)
    return [[*interval(own[i]), spread[i], *interval(own[i] - own[0]), p[i - 1], holm[i - 1]] for i in range(1, len(own))]`;
    const expected = askPython<number[][]>(python, oracle, "summarize(np.array(case))", cases);
    for (const [index, points] of cases.entries()) {
      const actual = summarizeSweep("logLikelihood", cellsOf(points), 1)
        .slice(1)
        .map(({ estimate, seedDeviation, difference, pValue, adjustedPValue }) => [
          ...[estimate?.mean, estimate?.low, estimate?.high, seedDeviation],
          ...[difference?.mean, difference?.low, difference?.high, pValue, adjustedPValue],
        ]);
      expect(actual).toEqual(expected[index].map((row) => row.map((value) => expect.closeTo(value, 9))));
    }
  });
});

it("gains no certainty from a seed that repeats another", () => {
  const [low, high] = [
    [0.2, 0.4, 0.5],
    [0.3, 0.45, 0.7],
  ];
  const [, once] = summarizeSweep("fidelity", cellsOf([[low], [high]]), 1);
  const [, twice] = summarizeSweep(
    "fidelity",
    cellsOf([
      [low, low],
      [high, high],
    ]),
    1,
  );
  expect(twice).toMatchObject({ estimate: once.estimate, difference: once.difference, pValue: once.pValue });
  expect([once.seedDeviation, twice.seedDeviation]).toEqual([null, 0]);
});

it("gives no figure for an unfinished point, and leaves out a student who lacks a seed", () => {
  const [reference, unfinished, gapped, shortened] = summarizeSweep(
    "fidelity",
    cellsOf([
      [
        [0.25, 0.5],
        [0.75, 0.5],
      ],
      [[0.9, 0.9], null],
      [
        [0.5, 1],
        [0.75, null],
      ],
      [[0.5, 0.75]],
    ]),
    1,
  );
  expect(reference).toMatchObject({ estimate: { mean: 0.5, n: 2 }, seedMeans: [0.375, 0.625], difference: null });
  expect(unfinished).toMatchObject({ finishedSeeds: 1, estimate: null, seedMeans: [], difference: null });
  expect(gapped).toMatchObject({ estimate: { mean: 0.625, n: 1 }, difference: { mean: 0.125, n: 1 } });
  // Its one seed is set against the same seed of the reference, and not against both.
  expect(shortened.difference?.mean).toBe(0.25);
});
