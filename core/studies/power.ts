import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import { combineSpreads } from "../statistics/crossed-jackknife.ts";
import { SIGNIFICANCE_LEVEL } from "../statistics/holm.ts";

interface StudyPlan {
  positions: number;
  conditions: number;
  raters: number;
  ratersPerItem: number;
}

const POWER = 0.8;
/** Shares of a rating's variance. */
const SHARES = { rater: 0.1, position: 0.15, item: 0.2, raterByCondition: 0.05, noise: 0.5 };

export const POWER_ASSUMPTIONS =
  "Assumes ratings near the middle of the scale with a standard deviation of a quarter of its range (1 point on 1–5) " +
  "and at least 0.5, whose variance comes 10% from the rater, 15% from the position, 20% from the response, 5% from a " +
  "rater's taste for a condition and 50% from noise.";

/** What is left of an effect once it has been predicted from a number of other ratings. */
const unpredicted = (share: number, others: number): number => (share * (1 - share)) / (1 - share + share * others);

/**
 * The smallest true difference between two conditions that `conditionEffects` finds 80% of the time, at the strictest of
 * Holm's thresholds. Null if the plan can find none that fits on the scale.
 */
export function detectableDifference(plan: StudyPlan, [min, max]: [number, number]): number | null {
  const { positions, conditions } = plan;
  const ratersPerItem = Math.min(plan.ratersPerItem, plan.raters);
  const ratings = positions * ratersPerItem;
  const raters = Math.min(plan.raters, ratings);
  if (positions < 2 || conditions < 2 || raters < 2) return null;

  // Variances are per condition, in units of a rating's. Raters' and positions' own effects cancel from a difference.
  const noise = SHARES.noise / ratings;
  const tastes = SHARES.raterByCondition / raters;
  const items = SHARES.item / positions;
  const unpaired = 1 - ratersPerItem / raters;
  const strayRater = (unpaired * unpredicted(SHARES.rater, (conditions * ratings) / raters - 1)) / ratings;
  const strayPosition = (unpaired * unpredicted(SHARES.position, conditions * ratersPerItem - 1)) / ratings;
  const [tastesInCell, itemsInCell] = [SHARES.raterByCondition / ratings, SHARES.item / ratings];
  const cells = noise + tastesInCell + itemsInCell + strayRater + strayPosition;
  const estimated = combineSpreads({
    raters: { variance: noise + tastes + itemsInCell + strayPosition, freedom: raters - 1 },
    positions: { variance: noise + items + tastesInCell + strayRater, freedom: positions - 1 },
    cells: { variance: cells, freedom: ratings - 1 },
  });

  const pairs = (conditions * (conditions - 1)) / 2;
  const threshold = tQuantile(1 - SIGNIFICANCE_LEVEL / 2 / pairs, estimated.freedom) * Math.sqrt(estimated.variance);
  const headroom = tQuantile(POWER, estimated.freedom) * Math.sqrt(noise + tastes + items);
  const deviation = Math.max(0.5, (max - min) / 4);
  const difference = (threshold + headroom) * Math.SQRT2 * deviation;
  return difference < max - min ? difference : null;
}
