import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { describeWith } from "../../test/support/prerequisites.ts";
import { askPython } from "../../test/support/python.ts";
import { conditionEffects } from "./condition-effects.ts";
import type { Observation } from "./observation.ts";

const POINTS: [number, number] = [1, 5];

function rateAll(
  condition: string,
  raters: number,
  positions: number,
  score: (rater: number, position: number) => number,
): Observation[] {
  return Array.from({ length: raters * positions }, (_, index) => {
    const [rater, position] = [index % raters, Math.floor(index / raters)];
    return { rater: `${rater}`, position: `${position}`, condition, value: score(rater, position) };
  });
}

describeWith("Python", "a contrast against SciPy", (python) => {
  it("is the paired t test over raters where only raters differ", () => {
    const [before, after] = [
      [2, 3, 1, 4, 2, 3, 5, 1],
      [4, 3, 4, 5, 2, 5, 4, 3],
    ];
    const observations = [
      ...rateAll("a", 8, 30, (rater) => before[rater]),
      ...rateAll("b", 8, 30, (rater) => after[rater]),
    ];
    const [{ difference, pValue }] = conditionEffects(observations, ["a", "b"], POINTS).contrasts;
    const [expected] = askPython<number[]>(
      python,
      "from scipy.stats import ttest_rel",
      "[*ttest_rel(*case).confidence_interval(), ttest_rel(*case).pvalue]",
      [[after, before]],
    );
    expect([difference.low, difference.high, pValue]).toEqual(expected.map((value) => expect.closeTo(value, 9)));
  });
});

describe("condition effects", () => {
  it("gives plain means, and each later condition minus each earlier one", () => {
    const observations = [
      ...rateAll("c", 8, 30, () => 5),
      ...rateAll("a", 2, 3, (rater) => 1 + rater),
      ...rateAll("b", 4, 5, () => 3),
    ];
    const { means, contrasts } = conditionEffects(observations, ["a", "b", "c"], POINTS);
    expect(means).toMatchObject([
      { condition: "a", estimate: { mean: 1.5, n: 6 } },
      { condition: "b", estimate: { mean: 3, n: 20 } },
      { condition: "c", estimate: { mean: 5, n: 240 } },
    ]);
    expect(contrasts).toMatchObject([
      { condition: "b", baseline: "a", difference: { mean: 1.5 } },
      { condition: "c", baseline: "a", difference: { mean: 3.5 } },
      { condition: "c", baseline: "b", difference: { mean: 2 } },
    ]);
    expect(contrasts[2].adjustedPValue).toBeCloseTo(3 * (contrasts[2].pValue as number), 12);
  });

  it("stays uncertain when every rating is the same", () => {
    const observations = ["a", "b"].flatMap((condition) => rateAll(condition, 8, 30, () => 1));
    const { means, contrasts } = conditionEffects(observations, ["a", "b"], [0, 1]);
    expect(means[0].estimate).toEqual({ mean: 1, low: expect.closeTo(0.84, 2), high: 1, n: 240 });
    expect(contrasts[0]).toMatchObject({ difference: { mean: 0, high: expect.closeTo(0.08, 2) }, pValue: 1 });
  });

  it.each([
    { lacking: "rater", raters: 1, positions: 30 },
    { lacking: "position", raters: 8, positions: 1 },
  ])("has no interval or test with one $lacking, and corrects the rest without it", ({ raters, positions }) => {
    const observations = [
      ...rateAll("a", raters, positions, (rater, position) => 1 + ((rater + position) % 2)),
      ...rateAll("b", 8, 30, (rater) => 2 + (rater % 3)),
      ...rateAll("c", 8, 30, () => 4),
    ];
    const { means, contrasts } = conditionEffects(observations, ["a", "b", "c"], POINTS);
    expect(means[0].estimate).toMatchObject({ mean: 1.5, low: null, high: null });
    expect(contrasts[0]).toMatchObject({
      difference: { low: null, high: null },
      pValue: null,
      adjustedPValue: null,
      significant: false,
    });
    expect(contrasts[2]).toMatchObject({ adjustedPValue: contrasts[2].pValue, significant: true });
  });

  it("has no mean or contrast for an unrated condition", () => {
    const { means, contrasts } = conditionEffects(
      rateAll("a", 3, 3, () => 2),
      ["a", "b"],
      POINTS,
    );
    expect(means[1]).toEqual({ condition: "b", estimate: null });
    expect(contrasts).toEqual([]);
  });

  it("gives intervals of some width around the estimate, inside the scale, for any design in any order", () => {
    const name = fc.constantFrom("a", "b", "c", "d");
    const designs = (min: number, max: number): fc.Arbitrary<Observation[]> =>
      fc.uniqueArray(fc.record({ rater: name, position: name, condition: name, value: fc.integer({ min, max }) }), {
        selector: ({ rater, position, condition }) => rater + position + condition,
        maxLength: 40,
        size: "max",
      });
    for (const [min, max] of [POINTS, [0, 1]]) {
      const property = fc.property(designs(min, max), (observations) => {
        const { means, contrasts } = conditionEffects(observations, ["a", "b", "c"], [min, max]);
        const bounded = [
          ...means.map(({ estimate }) => ({ estimate, least: min, most: max })),
          ...contrasts.map(({ difference }) => ({ estimate: difference, least: min - max, most: max - min })),
        ];
        for (const { estimate, least, most } of bounded) {
          if (!estimate || estimate.low === null || estimate.high === null) continue;
          const { low, mean, high } = estimate;
          expect([least <= low, low <= mean, mean <= high, high <= most, low < high]).not.toContain(false);
        }
        const reversed = conditionEffects(observations.toReversed(), ["a", "b", "c"], [min, max]);
        expect(reversed.contrasts.map(({ pValue }) => pValue)).toEqual(
          contrasts.map(({ pValue }) => (pValue === null ? null : expect.closeTo(pValue, 9))),
        );
      });
      fc.assert(property, { seed: 1, numRuns: 300 });
    }
  });
});
