/** What a language-model tutor is asked. */
import { parseFen } from "../../chess/fen.ts";
import { parseUci, toSan } from "../../chess/notation.ts";
import type { GuidanceMode } from "../../domains/chess/guidance/wording.ts";
import { Random } from "../../random.ts";
import { type Episode, rankedMoves } from "../episode.ts";

const MOVES_SHOWN = 10;

const MODE_REQUESTS: Record<GuidanceMode, string> = {
  error_remediation: "Style: correct the error. Say what is wrong and what to play.",
  comparative: "Style: comparative. Weigh the student's move against a better one.",
  strategic: "Style: strategic. Describe the plan, and name no move.",
  socratic: "Style: Socratic. Ask questions, and name no move.",
};

/** The best moves are shuffled, so that the tutor has to read their scores. Without a mode, the style is its own. */
export function tutorPrompt(episode: Episode, mode?: GuidanceMode): string {
  const { id, problem, wrongMove, centipawns } = episode;
  const board = parseFen(problem.fen);
  const scored = (move: string): string => `${toSan(board, parseUci(board, move))} ${centipawns[move]}`;
  const best = new Random(0, `moves of ${id}`).shuffle(rankedMoves(episode).slice(0, MOVES_SHOWN));
  return [
    `You teach chess. Your student has ${problem.fen.includes(" w ") ? "White" : "Black"} in this position:`,
    problem.fen,
    `Their mistake, with its score in centipawns: ${scored(wrongMove)}`,
    `The best moves, in no order: ${best.map(scored).join(", ")}`,
    "Briefly help them find a better move. Mention no engine or score.",
    ...(mode ? [MODE_REQUESTS[mode]] : []),
  ].join("\n");
}
