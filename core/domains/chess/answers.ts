/** Finds the move in what a simulator wrote. */
import { withoutThinking } from "../../chat.ts";
import { parseFen } from "../../chess/fen.ts";
import { NO_MOVE, toUci } from "../../chess/move.ts";
import { parseSan, parseUci } from "../../chess/notation.ts";

const MOVE_LIKE =
  /(?<![\p{L}\p{N}])(?:[O0o]-[O0o](?:-[O0o])?|[KQRBN]?[a-h]?[1-8]?[-x]?[a-h][1-8](?:=?[QRBNqrbn])?|[A-H][1-8][A-H][1-8][QRBN]?)(?![\p{L}\p{N}])/gu;
/** Python's \b, which the authors use, knows all of Unicode's letters. */
const FOUR_CHARACTER_MOVE = /(?<![\p{L}\p{N}_])[a-h][1-8][a-h][1-8](?![\p{L}\p{N}_])/u;
/** "The knight on d5" names a square, although d5 may be a legal pawn move too. */
const BEFORE_A_SQUARE = /\b(?:on|from|at) $/i;

/**
 * The first legal move after any thinking, in UCI or SAN, as UCI. A reply to guidance often names the mistake before
 * its correction, so `mistake` counts only when no other move is named.
 */
export function readMove(answer: string, fen: string, mistake?: string): string | null {
  const text = withoutThinking(answer);
  const board = parseFen(fen);
  let found: string | null = null;
  for (const { 0: token, index } of text.matchAll(MOVE_LIKE)) {
    if (token.length === 2 && BEFORE_A_SQUARE.test(text.slice(Math.max(0, index - 6), index))) continue;
    const asUci = parseUci(board, token.replace(/[-x=]/g, "").toLowerCase());
    const move = asUci === NO_MOVE ? parseSan(board, token.replaceAll("o", "O")) : asUci;
    if (move === NO_MOVE) continue;
    found = toUci(move);
    if (found !== mistake) break;
  }
  return found;
}

/** The authors' reading. It takes no SAN, checks no legality, and finds a promotion only where that is all the text. */
export function authorsReading(answer: string): string {
  const text = answer.trim().toLowerCase();
  return FOUR_CHARACTER_MOVE.exec(text.slice(text.indexOf("</think>") + 1))?.[0] ?? text;
}
