import tCdf from "@stdlib/stats-base-dists-t-cdf";
import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import {
  type Crossed,
  crossedClusters,
  crossedShifts,
  crossedSpread,
  leastError,
  pairedResiduals,
  type Shifts,
} from "../statistics/crossed-jackknife.ts";
import { mean } from "../statistics/descriptive.ts";
import type { Estimate } from "../statistics/estimate.ts";
import { holm, SIGNIFICANCE_LEVEL } from "../statistics/holm.ts";
import type { Observation } from "./observation.ts";

type Range = [min: number, max: number];

export interface ConditionContrast {
  condition: string;
  baseline: string;
  /** `condition` minus `baseline`. Its `n` counts the ratings of both. */
  difference: Estimate;
  pValue: number | null;
  adjustedPValue: number | null;
  significant: boolean;
}

export interface ConditionEffects {
  means: { condition: string; estimate: Estimate | null }[];
  /** Every pair of conditions that both have ratings. */
  contrasts: ConditionContrast[];
}

interface Sample {
  condition: string;
  mean: number;
  n: number;
  shifts: Crossed<Shifts> | null;
  pairedShifts: Crossed<Shifts> | null;
}

function samplesOf(all: Observation[], conditions: string[]): Sample[] {
  const members = new Map(conditions.map((condition): [string, number[]] => [condition, []]));
  const observations = all.filter(({ condition }) => members.has(condition));
  for (let index = 0; index < observations.length; index++) members.get(observations[index].condition)?.push(index);
  const means = new Map([...members].map(([name, own]) => [name, mean(own.map((index) => observations[index].value))]));

  const clusters = crossedClusters(
    observations.map(({ rater }) => rater),
    observations.map(({ position }) => position),
  );
  const residuals = new Float64Array(
    observations.map(({ condition, value }) => value - (means.get(condition) as number)),
  );
  const paired = pairedResiduals(clusters, residuals);
  return [...members].map(([condition, own]) => ({
    condition,
    mean: means.get(condition) as number,
    n: own.length,
    shifts: crossedShifts(own, clusters, { raters: residuals, positions: residuals, cells: residuals }),
    pairedShifts: crossedShifts(own, clusters, paired),
  }));
}

const criticalValue = (freedom: number): number => tQuantile(1 - SIGNIFICANCE_LEVEL / 2, freedom);

/** Wilson's interval at the effective sample size. It leans away from the ends of the scale, where spread shrinks. */
function estimateCondition({ mean, n, shifts }: Sample, [min, max]: Range): Estimate | null {
  if (n === 0) return null;
  if (!shifts) return { mean, low: null, high: null, n };
  const { variance, freedom } = crossedSpread(shifts);
  const least = leastError(shifts);
  const offTheEnds = Math.min(max - least, Math.max(min + least, mean));
  const effectiveSize = ((offTheEnds - min) * (max - offTheEnds)) / variance;
  const pull = criticalValue(freedom) ** 2 / effectiveSize;
  const centre = (mean + (pull * (min + max)) / 2) / (1 + pull);
  const margin = Math.sqrt(pull * (mean - min) * (max - mean) + ((pull * (max - min)) / 2) ** 2) / (1 + pull);
  return {
    mean,
    low: mean === min ? min : centre - margin,
    high: mean === max ? max : centre + margin,
    n,
  };
}

function compare(sample: Sample, baseline: Sample, [min, max]: Range): { difference: Estimate; pValue: number | null } {
  const gap = sample.mean - baseline.mean;
  const n = sample.n + baseline.n;
  if (!sample.pairedShifts || !baseline.pairedShifts)
    return { difference: { mean: gap, low: null, high: null, n }, pValue: null };
  const { variance, freedom } = crossedSpread(sample.pairedShifts, baseline.pairedShifts);
  const error = Math.sqrt(variance);
  const margin = criticalValue(freedom) * error;
  return {
    difference: { mean: gap, low: Math.max(min - max, gap - margin), high: Math.min(max - min, gap + margin), n },
    pValue: 2 * tCdf(-Math.abs(gap) / error, freedom),
  };
}

function contrastsOf(samples: Sample[], range: Range): ConditionContrast[] {
  const pairs = samples.flatMap((baseline, index) =>
    samples.slice(index + 1).map((sample) => ({
      condition: sample.condition,
      baseline: baseline.condition,
      ...compare(sample, baseline, range),
    })),
  );
  const tested = pairs.filter(({ pValue }) => pValue !== null);
  const adjusted = holm(tested.map(({ pValue }) => pValue as number));
  return pairs.map((pair) => {
    const adjustedPValue = adjusted[tested.indexOf(pair)] ?? null;
    return { ...pair, adjustedPValue, significant: adjustedPValue !== null && adjustedPValue < SIGNIFICANCE_LEVEL };
  });
}

/** Each condition's mean on one scale and the differences between them, generalising to new raters and new positions. */
export function conditionEffects(observations: Observation[], conditions: string[], range: Range): ConditionEffects {
  const samples = samplesOf(observations, conditions);
  const rated = samples.filter(({ n }) => n > 0);
  return {
    means: samples.map((sample) => ({ condition: sample.condition, estimate: estimateCondition(sample, range) })),
    contrasts: contrastsOf(rated, range),
  };
}
