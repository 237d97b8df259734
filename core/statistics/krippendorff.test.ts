import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { describeWith } from "../../test/support/prerequisites.ts";
import { askPython } from "../../test/support/python.ts";
import { krippendorffAlpha } from "./krippendorff.ts";

const LEVELS = ["nominal", "ordinal"] as const;
// 10 sorts before 2 as text, and the gaps must not matter to an ordinal scale.
const unit = fc.array(fc.constantFrom(0, 1, 2, 5, 10), { maxLength: 8 });

describeWith("Python", "alpha against the krippendorff package", (python) => {
  it.each(LEVELS)("is the same for %s values", (level) => {
    const cases = fc
      .sample(fc.array(unit, { minLength: 1, maxLength: 40, size: "max" }), { seed: 1, numRuns: 200 })
      .filter((units) => new Set(units.filter(({ length }) => length > 1).flat()).size > 1);
    const expected = askPython<number>(
      python,
      "import krippendorff, numpy as np",
      `krippendorff.alpha(np.array([unit + [np.nan] * (8 - len(unit)) for unit in case]).T, level_of_measurement="${level}")`,
      cases,
    );
    expect(cases.length).toBeGreaterThan(180);
    for (const [index, units] of cases.entries())
      expect(krippendorffAlpha(units, level)).toBeCloseTo(expected[index], 9);
  });
});

describe.each(LEVELS)("%s alpha", (level) => {
  it("is 1 where raters always agree", () => {
    expect(krippendorffAlpha([[1, 1], [4, 4, 4], [2]], level)).toBe(1);
  });

  it("is undefined without two different values that can be paired", () => {
    for (const units of [[], [[]], [[1], [2]], [[3, 3], [3, 3], [5]]])
      expect(krippendorffAlpha(units, level)).toBeNull();
  });
});
