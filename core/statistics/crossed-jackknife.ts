/** The uncertainty of a mean, or of a difference of two, when values share raters and positions. */

/** A variance, and the degrees of freedom that it was estimated on. */
interface Spread {
  variance: number;
  freedom: number;
}

/** What leaving out each cluster does to a mean. */
export interface Shifts {
  byCluster: Float64Array;
  freedom: number;
}

/** A cell is one rater at one position. */
export type Crossed<Part> = Record<"raters" | "positions" | "cells", Part>;

interface Clusters {
  /** The cluster of each value, numbered from 0. */
  of: number[];
  count: number;
}

function clustersNamed(names: readonly (string | number)[]): Clusters {
  const numbers = new Map<string | number, number>();
  const of = names.map((name) => {
    const number = numbers.get(name) ?? numbers.size;
    if (number === numbers.size) numbers.set(name, number);
    return number;
  });
  return { of, count: numbers.size };
}

export function crossedClusters(raterOf: readonly string[], positionOf: readonly string[]): Crossed<Clusters> {
  const [raters, positions] = [clustersNamed(raterOf), clustersNamed(positionOf)];
  const cells = clustersNamed(raters.of.map((rater, index) => rater * positions.count + positions.of[index]));
  return { raters, positions, cells };
}

/** The part of each residual that the other cells of its cluster predict, by least squares. */
function predictFrom(clusters: Clusters, cells: Clusters, residuals: Float64Array): Float64Array {
  const [whole, own] = [clusters, cells].map(({ of, count }) => {
    const [totals, sizes] = [new Float64Array(count), new Uint32Array(count)];
    for (let index = 0; index < of.length; index++) {
      totals[of[index]] += residuals[index];
      sizes[of[index]]++;
    }
    return { totals, sizes };
  });
  const others = new Float64Array(residuals.length);
  let [products, squares] = [0, 0];
  for (let index = 0; index < others.length; index++) {
    const size = whole.sizes[clusters.of[index]] - own.sizes[cells.of[index]];
    if (size > 0) others[index] = (whole.totals[clusters.of[index]] - own.totals[cells.of[index]]) / size;
    products += others[index] * residuals[index];
    squares += others[index] ** 2;
  }
  const slope = products > 0 ? Math.min(1, products / squares) : 0;
  return others.map((other) => slope * other);
}

/**
 * The residuals to cluster each way for a difference. Where raters see a position in one condition only, its effect
 * cancels from the difference but not within any rater, and would pass for disagreement between raters. So each way of
 * clustering is first cleared of the other way's effects.
 */
export function pairedResiduals(clusters: Crossed<Clusters>, residuals: Float64Array): Crossed<Float64Array> {
  const ofRater = predictFrom(clusters.raters, clusters.cells, residuals);
  const ofPosition = predictFrom(clusters.positions, clusters.cells, residuals);
  return {
    raters: residuals.map((residual, index) => residual - ofPosition[index]),
    positions: residuals.map((residual, index) => residual - ofRater[index]),
    cells: residuals.map((residual, index) => residual - ofPosition[index] - ofRater[index]),
  };
}

function leaveOneOut(members: readonly number[], { of, count }: Clusters, residuals: Float64Array): Shifts | null {
  const n = members.length;
  const [byCluster, sizes] = [new Float64Array(count), new Uint32Array(count)];
  let [total, occupied, squaredSizes] = [0, 0, 0];
  for (const member of members) {
    total += residuals[member];
    byCluster[of[member]] += residuals[member];
    if (sizes[of[member]]++ === 0) occupied++;
  }
  if (occupied < 2) return null;

  const jackknifeFactor = Math.sqrt(1 - 1 / occupied);
  for (let cluster = 0; cluster < count; cluster++) {
    const size = sizes[cluster];
    byCluster[cluster] = (jackknifeFactor * (byCluster[cluster] - (size * total) / n)) / (n - size);
    squaredSizes += size ** 2;
  }
  // Kish's effective count: clusters of unequal size are worth fewer than their number.
  return { byCluster, freedom: Math.max(1, n ** 2 / squaredSizes - 1) };
}

/** For the mean of the values at the indices `members`. Null with one rater or one position: neither can be left out. */
export function crossedShifts(
  members: readonly number[],
  clusters: Crossed<Clusters>,
  residuals: Crossed<Float64Array>,
): Crossed<Shifts> | null {
  const raters = leaveOneOut(members, clusters.raters, residuals.raters);
  const positions = leaveOneOut(members, clusters.positions, residuals.positions);
  const cells = leaveOneOut(members, clusters.cells, residuals.cells);
  return raters && positions && cells && { raters, positions, cells };
}

/** A cluster that moves both means alike cancels, which is what pairing gains. */
function oneWaySpread(shifts: Shifts, baseline?: Shifts): Spread {
  let variance = 0;
  for (let cluster = 0; cluster < shifts.byCluster.length; cluster++) {
    variance += (shifts.byCluster[cluster] - (baseline ? baseline.byCluster[cluster] : 0)) ** 2;
  }
  return { variance, freedom: Math.min(shifts.freedom, baseline?.freedom ?? Infinity) };
}

/**
 * Raters and positions each hold the cells' noise, so it is taken out once. Degrees of freedom are averaged harmonically,
 * by share of the variance. Satterthwaite's rule would grant more just when a few raters happen to agree.
 */
export function combineSpreads({ raters, positions, cells }: Crossed<Spread>, leastVariance = 0): Spread {
  const [fewer, more] = raters.freedom <= positions.freedom ? [raters, positions] : [positions, raters];
  const base = Math.max(fewer.variance, cells.variance);
  const excess = Math.max(0, more.variance - cells.variance);
  const variance = Math.max(base + excess, leastVariance);
  const excessShare = excess / variance;
  return { variance, freedom: 1 / ((1 - excessShare) / fewer.freedom + excessShare / more.freedom) };
}

/** Ratings that all agree do not prove that the next would: no error is less than one position moving by one point. */
export const leastError = ({ positions }: Crossed<Shifts>): number => 1 / (positions.freedom + 1);

/** The spread of a mean, or of its difference from a baseline. */
export function crossedSpread(shifts: Crossed<Shifts>, baseline?: Crossed<Shifts>): Spread {
  const oneWay = {
    raters: oneWaySpread(shifts.raters, baseline?.raters),
    positions: oneWaySpread(shifts.positions, baseline?.positions),
    cells: oneWaySpread(shifts.cells, baseline?.cells),
  };
  return combineSpreads(oneWay, Math.max(leastError(shifts), leastError(baseline ?? shifts)) ** 2);
}
