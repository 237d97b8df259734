import { mean } from "../statistics/descriptive.ts";
import type { Observation } from "./observation.ts";

const itemOf = ({ position, condition }: Observation): string => JSON.stringify([position, condition]);

/**
 * By rater, the mean gap between their score and the mean of the other raters of the same item, so that a rater who drew
 * good responses does not look generous. Null for a rater who shares no item.
 */
export function raterLeniency(observations: Observation[]): Map<string, number | null> {
  const items = new Map<string, { total: number; count: number }>();
  const scored = observations.map((observation) => {
    const key = itemOf(observation);
    const item = items.get(key) ?? { total: 0, count: 0 };
    items.set(key, item);
    item.total += observation.value;
    item.count++;
    return { rater: observation.rater, value: observation.value, item };
  });

  const gaps = new Map<string, number[]>();
  for (const { rater, value, item } of scored) {
    const own = gaps.get(rater) ?? [];
    gaps.set(rater, own);
    if (item.count > 1) own.push(value - (item.total - value) / (item.count - 1));
  }
  return new Map([...gaps].map(([rater, own]) => [rater, own.length > 0 ? mean(own) : null]));
}
