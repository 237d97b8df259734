import { groupBy } from "../core/collections.ts";
import { nearestRated, type Rated } from "../core/domains/chess/leela/prior.ts";
import type { ChessProblem } from "../core/domains/chess/problem.ts";
import type { Choice } from "../core/network/choice.ts";
import { LeelaNetwork } from "./leela-network.ts";

const BATCH_SIZE = 32;

/** Is told how much is done, from 0 to 1. */
export type Progress = (fraction: number) => Promise<void>;

const keyOf = ({ fen, lastMoves, rating }: ChessProblem): string => `${fen} ${lastMoves} ${rating}`;

/** Leela-format networks, of which each problem goes to the one nearest in rating. */
export class Priors {
  private constructor(private readonly rated: Rated<LeelaNetwork>[]) {}

  static async open(files: Rated<Uint8Array>[]): Promise<Priors> {
    const opening = files.map(async ({ rating, network }) => ({ rating, network: await LeelaNetwork.open(network) }));
    return new Priors(await Promise.all(opening));
  }

  /** A problem that comes several times, as one does under different guidance, is worked out once. */
  async choose(problems: ChessProblem[], progress?: Progress): Promise<Choice[]> {
    const keys = problems.map(keyOf);
    const distinct = new Map(keys.map((key, index) => [key, problems[index]]));
    const choices = new Map<string, Choice>();
    for (const [{ network }, own] of groupBy(distinct, ([, { rating }]) => nearestRated(this.rated, rating))) {
      for (let start = 0; start < own.length; start += BATCH_SIZE) {
        const some = own.slice(start, start + BATCH_SIZE);
        const chosen = await network.choose(some.map(([, problem]) => problem));
        for (const [row, [key]] of some.entries()) choices.set(key, chosen[row]);
        await progress?.(choices.size / distinct.size);
      }
    }
    return keys.map((key) => choices.get(key) as Choice);
  }

  /** By problem, the log-probabilities of its legal moves. Empty where there are no networks. */
  async advise(problems: ChessProblem[], progress?: Progress): Promise<Map<ChessProblem, Float32Array>> {
    const choices = this.rated.length > 0 ? await this.choose(problems, progress) : [];
    return new Map(choices.map(({ logProbabilities }, index) => [problems[index], logProbabilities]));
  }

  async close(): Promise<void> {
    await Promise.all(this.rated.map(({ network }) => network.close()));
  }
}
