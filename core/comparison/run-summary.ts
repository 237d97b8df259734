import { type FidelityPart, PART_NAMES } from "../fidelity-parts.ts";
import { sum, variance } from "../statistics/descriptive.ts";
import { type Estimate, estimateMean } from "../statistics/estimate.ts";

export type Metric =
  "fidelity" | "responsiveness" | "answerStated" | "answerWithheld" | "noGuidance" | "shuffledGuidance";

/** Scores that were imported may lack their counts, and have no detail of fidelity. */
export type ReportedScores = Record<Metric, number | null> & {
  singleTurnRecords: number | null;
  guidedRecords: number | null;
  missingAnswers: number;
  topThree?: number | null;
  logLikelihood?: number | null;
  breakdown?: { part: FidelityPart; records: number; fidelity: number }[];
  modes: { mode: string; records: number | null; responsiveness: number }[];
};

interface Spread {
  standardDeviation: number;
  meanOverRecords: number | null;
}

export type RunSummary = Record<Metric, Estimate | null> & {
  topThree: Estimate | null;
  logLikelihood: Estimate | null;
  breakdown: { part: FidelityPart; records: number; fidelity: Estimate | null }[];
  fidelitySpread: Spread | null;
  responsivenessSpread: Spread | null;
  answers: number | null;
  missingAnswers: number;
  modes: { mode: string; records: number | null; responsiveness: Estimate | null }[];
};

const totalOf = (counts: (number | null)[]): number | null =>
  counts.every((count) => count !== null) ? sum(counts) : null;

function spreadOf(students: [score: number | null, records: number | null][]): Spread | null {
  const scored = students.flatMap(([score, records]) => (score === null ? [] : [{ score, records }]));
  if (scored.length === 0) return null;
  const total = totalOf(scored.map(({ records }) => records));
  return {
    standardDeviation: scored.length > 1 ? Math.sqrt(variance(scored.map(({ score }) => score))) : 0,
    meanOverRecords: total ? sum(scored.map(({ score, records }) => score * (records ?? 0))) / total : null,
  };
}

const overStudents = (shares: (number | null)[]): Estimate | null =>
  estimateMean(
    shares.filter((share) => share !== null),
    [0, 1],
  );

/** The student is the unit: each counts once, however many records they have. */
export function summarize(students: ReportedScores[]): RunSummary {
  const estimate = (metric: Metric): Estimate | null => overStudents(students.map((scores) => scores[metric]));
  const modeScores = students.flatMap(({ modes }) => modes);
  return {
    fidelity: estimate("fidelity"),
    topThree: overStudents(students.map(({ topThree }) => topThree ?? null)),
    logLikelihood: estimateMean(
      students.flatMap(({ logLikelihood }) => logLikelihood ?? []),
      [-Infinity, 0],
    ),
    breakdown: PART_NAMES.flatMap((part) => {
      const scores = students.flatMap(({ breakdown = [] }) => breakdown.filter((each) => each.part === part));
      const fidelity = overStudents(scores.map((each) => each.fidelity));
      return fidelity ? [{ part, records: sum(scores.map(({ records }) => records)), fidelity }] : [];
    }),
    responsiveness: estimate("responsiveness"),
    answerStated: estimate("answerStated"),
    answerWithheld: estimate("answerWithheld"),
    noGuidance: estimate("noGuidance"),
    shuffledGuidance: estimate("shuffledGuidance"),
    fidelitySpread: spreadOf(students.map((each) => [each.fidelity, each.singleTurnRecords])),
    responsivenessSpread: spreadOf(students.map((each) => [each.responsiveness, each.guidedRecords])),
    answers: totalOf(students.flatMap((each) => [each.singleTurnRecords, each.guidedRecords])),
    missingAnswers: sum(students.map(({ missingAnswers }) => missingAnswers)),
    modes: [...new Set(modeScores.map(({ mode }) => mode))].sort().map((mode) => {
      const scores = modeScores.filter((each) => each.mode === mode);
      return {
        mode,
        records: totalOf(scores.map(({ records }) => records)),
        responsiveness: overStudents(scores.map(({ responsiveness }) => responsiveness)),
      };
    }),
  };
}
