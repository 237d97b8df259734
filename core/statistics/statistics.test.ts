import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { describeWith } from "../../test/support/prerequisites.ts";
import { askPython } from "../../test/support/python.ts";
import { Random } from "../random.ts";
import { estimateMean } from "./estimate.ts";
import { holm } from "./holm.ts";
import { pairedPermutationTest } from "./permutation-test.ts";

const SEEDED = { seed: 1, numRuns: 100 };
const difference = fc.integer({ min: -20, max: 30 }).map((hundredths) => hundredths / 100);
const differences = (minLength: number, maxLength: number) =>
  fc.array(difference, { minLength, maxLength, size: "max" });
const test = (values: number[]): number => pairedPermutationTest(values, new Random(1));

describeWith("Python", "statistics against SciPy", (python) => {
  const IMPORTS = "import numpy as np\nfrom scipy import stats";
  const permutation = (resamples: string): string =>
    `stats.permutation_test((case,), lambda x, axis: np.abs(np.sum(x, axis=axis)).round(9), permutation_type="samples",
      alternative="greater", n_resamples=${resamples}, rng=1).pvalue`;

  it("gives the same t intervals", () => {
    const cases = fc.sample(differences(2, 60), SEEDED).filter((values) => new Set(values).size > 1);
    const expected = askPython<number[]>(
      python,
      IMPORTS,
      "list(stats.ttest_1samp(case, 0).confidence_interval())",
      cases,
    );
    for (const [index, values] of cases.entries()) {
      expect(estimateMean(values)?.low).toBeCloseTo(expected[index][0], 9);
      expect(estimateMean(values)?.high).toBeCloseTo(expected[index][1], 9);
    }
  });

  it("gives the same exact p-values, ties included", () => {
    const cases = fc.sample(differences(2, 12), { ...SEEDED, numRuns: 40 });
    expect(cases.map(test)).toEqual(askPython(python, IMPORTS, permutation("np.inf"), cases));
  });

  it("samples p-values to within Monte Carlo error", () => {
    const cases = fc.sample(differences(17, 40), { ...SEEDED, numRuns: 4 });
    const expected = askPython<number>(python, IMPORTS, permutation("20000"), cases);
    for (const [index, values] of cases.entries()) expect(Math.abs(test(values) - expected[index])).toBeLessThan(0.015);
  });
});

describe("a mean", () => {
  it("has no interval for one value, and is missing for none", () => {
    expect(estimateMean([0.4])).toEqual({ mean: 0.4, low: null, high: null, n: 1 });
    expect(estimateMean([])).toBeNull();
  });

  it("keeps its interval within the range of a share", () => {
    expect(estimateMean([1, 1, 0.9], [0, 1])?.high).toBe(1);
  });
});

describe("the permutation test", () => {
  it("does not care which side is subtracted", () => {
    fc.assert(
      fc.property(differences(1, 12), (values) => test(values) === test(values.map((value) => -value))),
      SEEDED,
    );
  });

  it("finds nothing where nothing differs, and never says zero", () => {
    expect(test(Array(30).fill(0))).toBe(1);
    expect(test(Array(30).fill(0.1))).toBeGreaterThan(0);
  });
});

describe("Holm's correction", () => {
  it("matches a worked example", () => {
    expect(holm([0.01, 0.04, 0.03, 0.005]).map((p) => p.toFixed(3))).toEqual(["0.030", "0.060", "0.060", "0.020"]);
  });

  it("keeps the order, and lies between no correction and Bonferroni's", () => {
    const family = fc.array(fc.double({ min: 0, max: 1, noNaN: true }), { minLength: 1 });
    const holds = (raw: number[]): boolean =>
      holm(raw).every(
        (p, index, all) =>
          p >= raw[index] &&
          p <= Math.min(1, raw[index] * raw.length) &&
          raw.every((other, at) => other > raw[index] || all[at] <= p),
      );
    fc.assert(fc.property(family, holds), SEEDED);
  });
});
