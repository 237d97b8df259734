import { findMentions } from "../domains/chess/mentions.ts";
import { statesAnswer } from "../domains/chess/states-answer.ts";
import { type Rollout, rankedMoves } from "./episode.ts";

/**
 * Any move that beats the mistake counts in notation. In words, where "your knight … e5" fits many moves by chance,
 * only the best move counts, and the one that the student then played.
 */
export function givesAnswerAway({ episode, guidance }: Rollout, revisedMove: string | null): boolean {
  const { problem, wrongMove, centipawns } = episode;
  const isBetter = (move: string | null): move is string => move !== null && centipawns[move] > centipawns[wrongMove];
  const [mentions] = findMentions([guidance], problem.fen, wrongMove);
  return (
    mentions.some(({ line }) => isBetter(line[0])) ||
    [rankedMoves(episode)[0], revisedMove]
      .filter(isBetter)
      .some((correction) => statesAnswer({ problem, wrongAnswer: wrongMove, correction }, guidance))
  );
}
