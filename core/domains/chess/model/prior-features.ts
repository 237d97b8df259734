/** What a prior says of each move, for a simulator that has one. */

export const PRIOR_FACTS = 5;
/** The first fact is the log-probability in this unit. */
export const LOG_UNIT = 4;
/** Networks are not trained to tell one absurd move from another. */
const LEAST_LOG_PROBABILITY = -12;

/** `PRIOR_FACTS` numbers for each of the `chosen` places among the legal moves. */
export function priorFacts(logProbabilities: Float32Array, chosen: number[]): number[] {
  const highest = Math.max(...logProbabilities);
  const entropy = logProbabilities.reduce((total, each) => total - Math.exp(each) * each, 0);
  return chosen.flatMap((index) => {
    const own = Math.max(logProbabilities[index], LEAST_LOG_PROBABILITY);
    const scaled = own / LOG_UNIT;
    return [scaled, Math.exp(own), Math.exp(own - highest), (scaled * scaled) / 2, (scaled * (entropy - 1.5)) / 2];
  });
}
