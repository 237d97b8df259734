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

/** Minus infinity for a run that has none. */
export const meanOf = (metric: string): string => `run_mean(item.metrics, '${metric}')`;
