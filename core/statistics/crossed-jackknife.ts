/** The uncertainty of a mean, or of a difference of two, when values share raters and positions. */
import { mean, sum } from "./estimate.ts";

/** A variance, and the degrees of freedom that it was estimated on. */
export interface Spread {
  variance: number;
  freedom: number;
}

/** What leaving out each cluster does to a mean. */
export interface Shifts {
  byCluster: Map<number, number>;
  freedom: number;
}

/** A cell is one rater at one position. */
export type Crossed<Part> = Record<"raters" | "positions" | "cells", Part>;

/** `clusters` numbers the cluster of each value. Null if there is only one, which cannot be left out. */
export function leaveOneOut(values: readonly number[], clusters: readonly number[]): Shifts | null {
  const centre = mean(values);
  const totals = new Map<number, { residual: number; size: number }>();
  for (const [index, cluster] of clusters.entries()) {
    const total = totals.get(cluster) ?? { residual: 0, size: 0 };
    if (total.size++ === 0) totals.set(cluster, total);
    total.residual += values[index] - centre;
  }
  if (totals.size < 2) return null;

  const jackknifeFactor = Math.sqrt(1 - 1 / totals.size);
  const byCluster = new Map<number, number>();
  for (const [cluster, { residual, size }] of totals) {
    byCluster.set(cluster, (jackknifeFactor * residual) / (values.length - size));
  }
  // Kish's effective count: clusters of unequal size are worth fewer than their number.
  const effectiveClusters = values.length ** 2 / sum([...totals.values()].map(({ size }) => size ** 2));
  return { byCluster, freedom: Math.max(1, effectiveClusters - 1) };
}

/** A cluster that moves both means alike cancels, which is what pairing gains. */
function oneWaySpread(shifts: Shifts, baseline?: Shifts): Spread {
  let variance = 0;
  for (const [cluster, shift] of shifts.byCluster) variance += (shift - (baseline?.byCluster.get(cluster) ?? 0)) ** 2;
  for (const [cluster, shift] of baseline?.byCluster ?? []) if (!shifts.byCluster.has(cluster)) variance += shift ** 2;
  return { variance, freedom: Math.min(shifts.freedom, baseline?.freedom ?? Infinity) };
}

/** Raters and positions each hold the cells' noise, so it is taken out once. The freedom is Satterthwaite's. */
export function combineSpreads({ raters, positions, cells }: Crossed<Spread>): Spread {
  const byRaters = Math.max(raters.variance, cells.variance);
  const byPositions = Math.max(positions.variance, cells.variance);
  const variance = byRaters + byPositions - cells.variance;
  const fewest = Math.min(raters.freedom, positions.freedom);
  if (variance === 0) return { variance, freedom: fewest };
  const satterthwaite = variance ** 2 / (byRaters ** 2 / raters.freedom + byPositions ** 2 / positions.freedom);
  return { variance, freedom: Math.max(fewest, satterthwaite) };
}

/** The spread of a mean, or of its difference from a baseline. */
export function crossedSpread(shifts: Crossed<Shifts>, baseline?: Crossed<Shifts>): Spread {
  return combineSpreads({
    raters: oneWaySpread(shifts.raters, baseline?.raters),
    positions: oneWaySpread(shifts.positions, baseline?.positions),
    cells: oneWaySpread(shifts.cells, baseline?.cells),
  });
}
