import { parseFen } from "../../chess/fen.ts";
import { originOf } from "../../chess/move.ts";
import { parseUci } from "../../chess/notation.ts";
import { ROLE_NAMES, roleOf } from "../../chess/pieces.ts";
import type { GuidedRecord } from "../../records.ts";
import { findMentions } from "./mentions.ts";
import type { ChessProblem } from "./problem.ts";

/** The move is stated in UCI or SAN, or in words: its piece or origin and then its destination, or "castle". */
export function statesAnswer(
  record: Pick<GuidedRecord<ChessProblem>, "problem" | "wrongAnswer" | "correction">,
  guidance: string,
): boolean {
  const { problem, wrongAnswer, correction } = record;
  const board = parseFen(problem.fen);
  const move = parseUci(board, correction);
  const piece = ROLE_NAMES[roleOf(board.squares[originOf(move)])];
  const inWords = board.isCastling(move)
    ? /\bcastl(e|ing)\b/i
    : new RegExp(`\\b(${piece}|${correction.slice(0, 2)})\\b[^.!?]*\\b${correction.slice(2, 4)}\\b`, "i");
  const [mentions] = findMentions([guidance], problem.fen, wrongAnswer);
  return inWords.test(guidance) || mentions.some(({ line }) => line[0] === correction);
}
