import tQuantile from "@stdlib/stats-base-dists-t-quantile";

/** A mean with its 95% interval, which one value alone does not have. */
export interface Estimate {
  mean: number;
  low: number | null;
  high: number | null;
  n: number;
}

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
export const mean = (values: readonly number[]): number => sum(values) / values.length;

export function variance(values: readonly number[]): number {
  const centre = mean(values);
  return sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1);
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

export function median(values: readonly number[]): number | null {
  const sorted = values.toSorted((one, other) => one - other);
  return sorted.length === 0 ? null : (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
