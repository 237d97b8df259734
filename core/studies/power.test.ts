import { expect, it } from "vitest";
import { FIVE_POINTS, simulateStudy, trueMean } from "../../test/support/simulated-studies.ts";
import { Random } from "../random.ts";
import { conditionEffects } from "./condition-effects.ts";
import { detectableDifference } from "./power.ts";

const STUDIES = 500;
const PAPER = { positions: 30, conditions: 3, raters: 8, ratersPerItem: 3 };
const PLANS = [
  { ...PAPER, ratersPerItem: 1 },
  PAPER,
  { ...PAPER, ratersPerItem: 8 },
  { positions: 100, conditions: 2, raters: 5, ratersPerItem: 2 },
  { positions: 40, conditions: 4, raters: 20, ratersPerItem: 2 },
];
/** Rounding an impression to a rating turns part of each effect into noise, and leaves the share `kept`. */
const SCALES = [
  { name: "1–5", scale: FIVE_POINTS, kept: 0.91 },
  { name: "yes or no", scale: { range: [0, 1] as [number, number], cuts: [0] }, kept: 0.65 },
];

it.for(SCALES.flatMap((scale) => PLANS.map((plan) => ({ ...scale, ...plan }))))(
  "is found about 80% of the time: $name, $positions positions, $ratersPerItem of $raters raters",
  async ({ name, scale, kept, ...plan }, { annotate }) => {
    const difference = detectableDifference(plan, scale.range) as number;
    let lift = 0;
    while (trueMean(scale, lift) - trueMean(scale, -lift) < difference) lift += 0.001;
    const lifts = [-lift, lift, 0, 0].slice(0, plan.conditions);
    const shares = { rater: 0.1 / kept, position: 0.15 / kept, item: 0.2 / kept, raterByCondition: 0.05 / kept };
    const random = new Random(1, name);
    const found = Array.from({ length: STUDIES }, () => {
      const observations = simulateStudy({ ...plan, scale, shares, lifts }, random);
      return conditionEffects(observations, Object.keys(lifts), scale.range).contrasts[0];
    }).filter(({ significant }) => significant);

    const power = found.length / STUDIES;
    await annotate(`difference ${difference.toFixed(2)}, found ${(100 * power).toFixed(1)}%`);
    expect(power).toBeGreaterThan(0.74);
    expect(power).toBeLessThan(0.9);
  },
);

it("shrinks with more ratings and grows with more conditions", () => {
  const detectable = (change: object): number => detectableDifference({ ...PAPER, ...change }, [1, 5]) as number;
  for (const change of [{ positions: 60 }, { raters: 16 }, { ratersPerItem: 4 }, { conditions: 2 }]) {
    expect(detectable(change)).toBeLessThan(detectable({}));
  }
  expect(detectable({ ratersPerItem: 20 })).toBe(detectable({ ratersPerItem: 8 }));
});

it("is missing for a plan that can find nothing", () => {
  for (const change of [{ positions: 1 }, { raters: 1 }, { raters: 2 }, { conditions: 1 }, { ratersPerItem: 0 }]) {
    expect(detectableDifference({ ...PAPER, ...change }, [1, 5])).toBeNull();
  }
});
