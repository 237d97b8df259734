/** Turns a head's raw scores into chances, and says how good those are. */
import { sum } from "../../statistics/descriptive.ts";

export interface Platt {
  slope: number;
  intercept: number;
}

const MAX_NEWTON_STEPS = 100;
const SMALLEST_STEP = 1e-10;
/** Keeps Newton's method defined where all scores are equal. */
const RIDGE = 1e-9;
const BINS = 10;

export function calibrated(score: number, { slope, intercept }: Platt): number {
  return 1 / (1 + Math.exp(-(slope * score + intercept)));
}

/** Platt's targets stop short of 0 and 1, so the fit is finite even where the scores separate the classes. */
export function fitPlatt(scores: number[], labels: boolean[]): Platt {
  const positives = labels.filter(Boolean).length;
  const negatives = labels.length - positives;
  const targets = labels.map((label) => (label ? (positives + 1) / (positives + 2) : 1 / (negatives + 2)));
  const lossOf = ({ slope, intercept }: Platt): number =>
    sum(
      scores.map((score, index) => {
        const logit = slope * score + intercept;
        return Math.max(logit, 0) + Math.log1p(Math.exp(-Math.abs(logit))) - targets[index] * logit;
      }),
    );

  let fit = { slope: 0, intercept: Math.log((positives + 1) / (negatives + 1)) };
  for (let step = 0; step < MAX_NEWTON_STEPS; step++) {
    const towards = newtonStep(fit, scores, targets);
    const { slope, intercept } = fit;
    const along = (share: number): Platt => ({
      slope: slope + share * towards.slope,
      intercept: intercept + share * towards.intercept,
    });
    const loss = lossOf(fit);
    let share = 1;
    while (share >= SMALLEST_STEP && !(lossOf(along(share)) < loss)) share /= 2;
    if (share < SMALLEST_STEP) break;
    fit = along(share);
  }
  return fit;
}

function newtonStep(fit: Platt, scores: number[], targets: number[]): Platt {
  let [bySlope, byIntercept, slopeCurve, interceptCurve, crossCurve] = [0, 0, RIDGE, RIDGE, 0];
  for (const [index, score] of scores.entries()) {
    const chance = calibrated(score, fit);
    const [miss, spread] = [targets[index] - chance, chance * (1 - chance)];
    bySlope += miss * score;
    byIntercept += miss;
    slopeCurve += spread * score * score;
    interceptCurve += spread;
    crossCurve += spread * score;
  }
  const determinant = slopeCurve * interceptCurve - crossCurve ** 2;
  return {
    slope: (interceptCurve * bySlope - crossCurve * byIntercept) / determinant,
    intercept: (slopeCurve * byIntercept - crossCurve * bySlope) / determinant,
  };
}

/** 0 where the class is neither present nor predicted. */
export function f1Of(predicted: boolean[], labels: boolean[]): number {
  const hits = predicted.filter((isPredicted, index) => isPredicted && labels[index]).length;
  return hits === 0 ? 0 : (2 * hits) / (predicted.filter(Boolean).length + labels.filter(Boolean).length);
}

/** The mean gap between chance and frequency, over ten bins of equal width. */
export function calibrationErrorOf(chances: number[], labels: boolean[]): number {
  const gaps = new Array<number>(BINS).fill(0);
  for (const [index, chance] of chances.entries()) {
    gaps[Math.min(Math.floor(chance * BINS), BINS - 1)] += chance - Number(labels[index]);
  }
  return sum(gaps.map(Math.abs)) / chances.length;
}
