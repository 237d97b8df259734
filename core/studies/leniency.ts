import { groupBy } from "../collections.ts";
import { mean, sum } from "../statistics/descriptive.ts";
import type { Observation } from "./observation.ts";

/**
 * By rater, the mean gap between their score and the mean of the other raters of the same item, so that a rater who drew
 * good responses does not look generous. Null for a rater who shares no item.
 */
export function raterLeniency(observations: Observation[]): Map<string, number | null> {
  const gaps = new Map<string, number[]>();
  for (const { rater } of observations) if (!gaps.has(rater)) gaps.set(rater, []);
  for (const ofPosition of groupBy(observations, ({ position }) => position).values()) {
    for (const item of groupBy(ofPosition, ({ condition }) => condition).values()) {
      if (item.length < 2) continue;
      const total = sum(item.map(({ value }) => value));
      for (const { rater, value } of item) gaps.get(rater)?.push(value - (total - value) / (item.length - 1));
    }
  }
  return new Map([...gaps].map(([rater, own]) => [rater, own.length > 0 ? mean(own) : null]));
}
