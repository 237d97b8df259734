import type { Likelihood } from "../records.ts";
import type { Floats } from "./tensor.ts";

/** A network's probabilities for every answer that it could give to one question. */
export class Choice {
  readonly logProbabilities: Float32Array;
  /** The first of the likeliest. */
  readonly best: string;

  /** `scores` are in the order of `answers`, and a softmax makes them probabilities. */
  constructor(
    readonly answers: string[],
    scores: Float32Array,
  ) {
    const highest = Math.max(...scores);
    const logTotal = highest + Math.log(scores.reduce((total, score) => total + Math.exp(score - highest), 0));
    this.logProbabilities = scores.map((score) => score - logTotal);
    this.best = answers[scores.indexOf(highest)];
  }

  /** From one row of a batch's scores, which may be padded. */
  static inRow(answers: string[], { shape, data }: Floats, row: number): Choice {
    return new Choice(answers, data.subarray(row * shape[1], row * shape[1] + answers.length));
  }

  /** Likeliest first. */
  ranked(): { move: string; probability: number }[] {
    return this.answers
      .map((move, index) => ({ move, probability: Math.exp(this.logProbabilities[index]) }))
      .sort((one, other) => other.probability - one.probability);
  }

  /** Undefined for an answer that was not on offer. */
  likelihoodOf(answer: string): Likelihood | undefined {
    const place = this.answers.indexOf(answer);
    if (place < 0) return undefined;
    const logProbability = this.logProbabilities[place];
    const ahead = this.logProbabilities.filter(
      (other, index) => other > logProbability || (other === logProbability && index < place),
    );
    return { rank: ahead.length + 1, logProbability };
  }
}
