export const SIGNIFICANCE_LEVEL = 0.05;

/** Holm's step-down adjustment of a family of p-values, returned in the order given. */
export function holm(pValues: readonly number[]): number[] {
  const rising = pValues.map((p, index) => ({ p, index })).sort((one, other) => one.p - other.p);
  const adjusted: number[] = [];
  let floor = 0;
  for (const [rank, { p, index }] of rising.entries()) {
    floor = Math.min(1, Math.max(floor, p * (pValues.length - rank)));
    adjusted[index] = floor;
  }
  return adjusted;
}
