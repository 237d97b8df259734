import { Index } from "typeorm";
import { EvaluationRun } from "../evaluations/evaluation-run.ts";

/** The means that runs can be filtered and sorted by, with their headings. A migration gives each an index. */
export const RUN_MEANS = {
  fidelity: "Fidelity",
  responsiveness: "Responsiveness",
  topThree: "Top 3",
  logLikelihood: "Log-likelihood",
  answerStated: "Answer stated",
  answerWithheld: "Answer withheld",
  noGuidance: "No guidance",
  shuffledGuidance: "Shuffled guidance",
};

// TypeORM cannot describe an index on an expression, and would drop one that it has not been told of.
for (const metric of Object.keys(RUN_MEANS))
  Index(`evaluation_runs_${metric}_idx`, { synchronize: false })(EvaluationRun);

/** Minus infinity for a run that has none. */
export const meanOf = (metric: string): string => `run_mean(item.metrics, '${metric}')`;
