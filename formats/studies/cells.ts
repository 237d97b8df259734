/** The columns that responses and ratings share, and how their cells are read. */
import type { Board } from "../../core/chess/board.ts";
import { parseLegalFen } from "../../core/chess/legal-position.ts";
import { NO_MOVE, toUci } from "../../core/chess/move.ts";
import { parseSan, parseUci } from "../../core/chess/notation.ts";
import { WHITE } from "../../core/chess/pieces.ts";
import { InputError, quote } from "../../core/input-error.ts";
import type { Row } from "../tables/row.ts";

export const MAX_NAME_CHARACTERS = 200;
export const MAX_TEXT_CHARACTERS = 10_000;

export const CONDITION = { aliases: ["tutor", "system", "model"] };
export const POSITION = { aliases: ["position_id"] };
export const WRONG_MOVE = { aliases: ["wrong_move_uci", "wrong_move_san", "student_move", "mistake"] };

const MOVE_NUMBER = /^\d*\s*[.…]+\s*/;

/** Typed text, with the same line breaks whichever system saved it. */
export function withPlainBreaks(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

export function readBoard<Key extends string>(row: Row<Key>, key: Key): Board {
  const fen = row.required(key, MAX_NAME_CHARACTERS);
  try {
    return parseLegalFen(fen);
  } catch (error) {
    if (error instanceof InputError) row.refuse(error.message);
    throw error;
  }
}

/** From UCI or SAN, to UCI. */
export function readMove<Key extends string>(row: Row<Key>, key: Key, board: Board): string {
  const written = row.required(key);
  const bare = written.replace(MOVE_NUMBER, "");
  const move = parseUci(board, bare) || parseSan(board, bare);
  if (move !== NO_MOVE) return toUci(move);
  const side = board.turn === WHITE ? "White" : "Black";
  return row.refuse(`${key} ${quote(written)} is not one legal move for ${side} in this position`);
}
