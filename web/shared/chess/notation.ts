import { parseFen } from "../../../core/chess/fen.ts";
import { NO_MOVE } from "../../../core/chess/move.ts";
import { parseUci, toSan } from "../../../core/chess/notation.ts";
import { colourOf, EMPTY, ROLE_NAMES, roleOf, WHITE } from "../../../core/chess/pieces.ts";
import { SQUARE_NAMES } from "../../../core/chess/squares.ts";

/** Null for an answer that is not a legal move. */
export function sanOf(fen: string, uci: string): string | null {
  const board = parseFen(fen);
  const move = parseUci(board, uci);
  return move === NO_MOVE ? null : toSan(board, move);
}

export function sideToMove(fen: string): "white" | "black" {
  return parseFen(fen).turn === WHITE ? "white" : "black";
}

/** The position in words, for screen readers. */
export function describePosition(fen: string): string {
  const [white, black]: string[][] = [[], []];
  parseFen(fen).squares.forEach((piece, square) => {
    if (piece === EMPTY) return;
    (colourOf(piece) === WHITE ? white : black).push(`${ROLE_NAMES[roleOf(piece)]} ${SQUARE_NAMES[square]}`);
  });
  return `White: ${white.join(", ")}. Black: ${black.join(", ")}.`;
}
