import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import { mean, variance } from "./descriptive.ts";

/** A mean with its 95% interval, which one value alone does not have. */
export interface Estimate {
  mean: number;
  low: number | null;
  high: number | null;
  n: number;
}

/** Student's t interval, cut to the range that the values can take. */
export function estimateMean(values: readonly number[], [min, max] = [-Infinity, Infinity]): Estimate | null {
  const n = values.length;
  if (n === 0) return null;
  const centre = mean(values);
  if (n === 1) return { mean: centre, low: null, high: null, n };
  const margin = tQuantile(0.975, n - 1) * Math.sqrt(variance(values) / n);
  return { mean: centre, low: Math.max(min, centre - margin), high: Math.min(max, centre + margin), n };
}
