import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import { combineSpreads } from "../statistics/crossed-jackknife.ts";
import { SIGNIFICANCE_LEVEL } from "../statistics/holm.ts";

export interface StudyPlan {
  positions: number;
  conditions: number;
  raters: number;
  ratersPerItem: number;
}

const POWER = 0.8;
/** The shares of a rating's variance that pairing cannot cancel. Raters' and positions' own effects are the rest. */
const SHARES = { raterByCondition: 0.05, item: 0.2, noise: 0.5 };

export const POWER_ASSUMPTIONS =
  "Assumes that ratings have a standard deviation of a quarter of the scale (1 point on 1–5, and 0.4 on a yes-or-no " +
  "scale), with 10% of their variance due to the rater, 15% to the position, 20% to the response, 5% to a rater's " +
  "taste for a condition and 50% to noise.";

/** The smallest true difference between two conditions that is found 80% of the time. Null if the plan can find none. */
export function detectableDifference(plan: StudyPlan, [min, max]: [number, number]): number | null {
  const { positions, conditions } = plan;
  const ratersPerItem = Math.min(plan.ratersPerItem, plan.raters);
  const ratings = positions * ratersPerItem;
  const raters = Math.min(plan.raters, ratings);
  if (positions < 2 || conditions < 2 || raters < 2) return null;

  const cells = (SHARES.noise + SHARES.item + SHARES.raterByCondition) / ratings;
  const { variance, freedom } = combineSpreads({
    raters: { variance: cells + SHARES.raterByCondition * (1 / raters - 1 / ratings), freedom: raters - 1 },
    positions: { variance: cells + SHARES.item * (1 / positions - 1 / ratings), freedom: positions - 1 },
    cells: { variance: cells, freedom: ratings - 1 },
  });
  const deviation = max - min === 1 ? 0.4 : (max - min) / 4;
  const pairs = (conditions * (conditions - 1)) / 2;
  const errorsNeeded = tQuantile(1 - SIGNIFICANCE_LEVEL / 2 / pairs, freedom) + tQuantile(POWER, freedom);
  const difference = errorsNeeded * deviation * Math.sqrt(2 * variance);
  return difference < max - min ? difference : null;
}
