/**
 * Means over folds, with intervals over students: a jackknife that leaves out one student at a time, within each fold.
 * It treats the trained models as given, so it does not cover what another seed would change.
 */
import tCdf from "@stdlib/stats-base-dists-t-cdf";
import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import type { FoldScores } from "../jobs/tracing.ts";
import { mean, sum, variance } from "../statistics/descriptive.ts";

export type TracingMetric = "auc" | "accuracy" | "loss";
type Score = FoldScores[TracingMetric];

export interface Interval {
  mean: number;
  low: number;
  high: number;
  /** Students. */
  n: number;
}

function jackknife(folds: Score[]): Interval & { p: number } {
  const variances = folds.map(({ without }) => (variance(without) * (without.length - 1) ** 2) / without.length);
  const error = Math.sqrt(sum(variances)) / folds.length;
  const centre = mean(folds.map(({ value }) => value));
  const n = sum(folds.map(({ without }) => without.length));
  const freedom = n - folds.length;
  const margin = tQuantile(0.975, freedom) * error;
  const p = centre === 0 ? 1 : 2 * tCdf(-Math.abs(centre) / error, freedom);
  return { mean: centre, low: centre - margin, high: centre + margin, n, p };
}

export type Summary = Record<TracingMetric, Interval & { sd: number }> & {
  answers: number;
  calibration: { predicted: number; observed: number; answers: number }[];
};

export function summarize(folds: FoldScores[]): Summary {
  const estimate = (metric: TracingMetric, most: number): Interval & { sd: number } => {
    const scores = folds.map((fold) => fold[metric]);
    const { mean, low, high, n } = jackknife(scores);
    return {
      mean,
      low: Math.max(low, 0),
      high: Math.min(high, most),
      n,
      sd: Math.sqrt(variance(scores.map(({ value }) => value))),
    };
  };
  const calibration = folds[0].calibration.flatMap((_, bin) => {
    const total = (key: "answers" | "right" | "predicted"): number =>
      sum(folds.map((fold) => fold.calibration[bin][key]));
    const answers = total("answers");
    return answers > 0 ? { predicted: total("predicted") / answers, observed: total("right") / answers, answers } : [];
  });
  const answers = sum(folds.map((fold) => fold.answers));
  return {
    auc: estimate("auc", 1),
    accuracy: estimate("accuracy", 1),
    loss: estimate("loss", Infinity),
    answers,
    calibration,
  };
}

/** `one` minus `other`, on the same folds in the same order. */
export function contrast(one: FoldScores[], other: FoldScores[], metric: TracingMetric): Interval & { p: number } {
  return jackknife(
    one.map(({ [metric]: own }, fold) => {
      const { value, without } = other[fold][metric];
      return { value: own.value - value, without: own.without.map((each, student) => each - without[student]) };
    }),
  );
}
