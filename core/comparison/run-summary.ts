import type { StudentScores } from "../jobs/evaluation.ts";
import { type Estimate, estimateMean, sum } from "../statistics/estimate.ts";

export type Metric =
  "fidelity" | "responsiveness" | "answerStated" | "answerWithheld" | "noGuidance" | "shuffledGuidance";

export type RunSummary = Record<Metric, Estimate | null> & {
  modes: { mode: string; records: number; responsiveness: Estimate | null }[];
};

const overStudents = (shares: (number | null)[]): Estimate | null =>
  estimateMean(
    shares.filter((share) => share !== null),
    [0, 1],
  );

/** The student is the unit: each counts once, however many records they have. */
export function summarize(students: StudentScores[]): RunSummary {
  const estimate = (metric: Metric): Estimate | null => overStudents(students.map((scores) => scores[metric]));
  const modeScores = students.flatMap(({ modes }) => modes);
  return {
    fidelity: estimate("fidelity"),
    responsiveness: estimate("responsiveness"),
    answerStated: estimate("answerStated"),
    answerWithheld: estimate("answerWithheld"),
    noGuidance: estimate("noGuidance"),
    shuffledGuidance: estimate("shuffledGuidance"),
    modes: [...new Set(modeScores.map(({ mode }) => mode))].sort().map((mode) => {
      const scores = modeScores.filter((each) => each.mode === mode);
      return {
        mode,
        records: sum(scores.map(({ records }) => records)),
        responsiveness: overStudents(scores.map(({ responsiveness }) => responsiveness)),
      };
    }),
  };
}
