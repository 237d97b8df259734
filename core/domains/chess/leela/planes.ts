/** A position as a Leela-format network takes it: 112 planes of 8 × 8, seen from the mover's side. */
import { type Board, castlingRight, KINGSIDE, QUEENSIDE } from "../../../chess/board.ts";
import { colourOf, EMPTY, opposite, roleOf } from "../../../chess/pieces.ts";
import { relativeSquare } from "../../../chess/squares.ts";
import type { ChessProblem } from "../problem.ts";
import { MOVES_KEPT, placementsOf } from "../recent-moves.ts";

export const PLANES = 112;
/** The mover's six kinds of piece, the opponent's, and whether the position is a repetition. */
const PLANES_PER_POSITION = 13;
const REPEATED = 12;

const isSame = (one: Uint8Array, other: Uint8Array): boolean => one.every((piece, square) => piece === other[square]);

/**
 * `planes` must be zeros. Before the game's start they stay so, and where earlier moves are unknown the oldest known
 * position stands in for them. A repetition is noticed only among the eight positions.
 */
export function writePlanes(planes: Float32Array, board: Board, problem: ChessProblem): void {
  const mover = board.turn;
  const fill = (plane: number, value: number): void => void planes.fill(value, plane * 64, (plane + 1) * 64);
  const placements = placementsOf(board, problem);
  for (let back = 0; back <= Math.min(MOVES_KEPT, board.ply); back++) {
    const squares = placements[Math.min(back, placements.length - 1)];
    const first = back * PLANES_PER_POSITION;
    for (let square = 0; square < 64; square++) {
      const piece = squares[square];
      if (piece === EMPTY) continue;
      planes[(first + (colourOf(piece) ^ mover) * 6 + roleOf(piece) - 1) * 64 + relativeSquare(square, mover)] = 1;
    }
    const repeats = placements.some((older, age) => age > back && (age - back) % 2 === 0 && isSame(older, squares));
    if (repeats) fill(first + REPEATED, 1);
  }

  const rights = [mover, opposite(mover)].flatMap((colour) =>
    [QUEENSIDE, KINGSIDE].map((side) => Number((board.castling & castlingRight(colour, side)) !== 0)),
  );
  // The last two are unused, and all ones so that a convolution can find the board's edge.
  const uniform = [...rights, mover, board.halfmoveClock, 0, 1];
  for (const [index, value] of uniform.entries()) fill(PLANES - uniform.length + index, value);
}
