import tCdf from "@stdlib/stats-base-dists-t-cdf";
import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import { type Crossed, crossedSpread, leaveOneOut, type Shifts } from "../statistics/crossed-jackknife.ts";
import { type Estimate, mean } from "../statistics/estimate.ts";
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
  /** Null with one rater or one position, which say nothing of how others would differ. */
  shifts: Crossed<Shifts> | null;
}

function numbered(names: string[]): Map<string, number> {
  return new Map([...new Set(names)].map((name, index) => [name, index]));
}

function samplesOf(observations: Observation[], conditions: string[]): Sample[] {
  const raterNumbers = numbered(observations.map(({ rater }) => rater));
  const positionNumbers = numbered(observations.map(({ position }) => position));
  return conditions.map((condition) => {
    const own = observations.filter((observation) => observation.condition === condition);
    const values = own.map(({ value }) => value);
    const raterOf = own.map(({ rater }) => raterNumbers.get(rater) as number);
    const positionOf = own.map(({ position }) => positionNumbers.get(position) as number);
    const cellOf = raterOf.map((rater, index) => rater * positionNumbers.size + positionOf[index]);
    const [raters, positions, cells] = [raterOf, positionOf, cellOf].map((clusters) => leaveOneOut(values, clusters));
    const shifts = raters && positions && cells && { raters, positions, cells };
    return { condition, mean: mean(values), n: values.length, shifts };
  });
}

/** Ratings that all agree do not prove that the next would: no error is less than one position moving by one point. */
const leastError = ({ positions }: Crossed<Shifts>): number => 1 / (positions.freedom + 1);
const criticalValue = (freedom: number): number => tQuantile(1 - SIGNIFICANCE_LEVEL / 2, freedom);

/** Wilson's interval at the effective sample size. It leans away from the ends of the scale, where spread shrinks. */
function estimateCondition({ mean, n, shifts }: Sample, [min, max]: Range): Estimate | null {
  if (n === 0) return null;
  if (!shifts) return { mean, low: null, high: null, n };
  const { variance, freedom } = crossedSpread(shifts);
  const least = leastError(shifts);
  const offTheEnds = Math.min(max - least, Math.max(min + least, mean));
  const effectiveSize = ((offTheEnds - min) * (max - offTheEnds)) / Math.max(variance, least ** 2);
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
  if (!sample.shifts || !baseline.shifts) return { difference: { mean: gap, low: null, high: null, n }, pValue: null };
  const { variance, freedom } = crossedSpread(sample.shifts, baseline.shifts);
  const error = Math.max(Math.sqrt(variance), leastError(sample.shifts), leastError(baseline.shifts));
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
