/** What a position is worth to the side that moves, in centipawns. */
import type { Board } from "./board.ts";
import { colourOf, EMPTY, KING, ROLE_VALUES, roleOf } from "./pieces.ts";
import { fileOf, rankOf } from "./squares.ts";

const MATE_CENTIPAWNS = 10_000;
/** No worth short of a mate is larger. */
export const MAX_CENTIPAWNS = 9000;

/** `moves` is negative when the side to move is the one mated. A nearer mate counts for more. */
export function mateIn(moves: number): number {
  return (moves > 0 ? MATE_CENTIPAWNS : -MATE_CENTIPAWNS) - moves;
}

/** By role: centipawns for each step towards the centre. */
const PULL_TO_CENTRE = [0, 6, 10, 6, 2, 2, 0];

const WORTH_BY_PIECE_AND_SQUARE = Int16Array.from({ length: 16 * 64 }, (_, index) => {
  const [role, square] = [roleOf(index >> 6), index & 63];
  if (role === EMPTY || role >= KING) return 0;
  const stepsFromCorner = 7 - Math.abs(fileOf(square) - 3.5) - Math.abs(rankOf(square) - 3.5);
  return 100 * ROLE_VALUES[role] + PULL_TO_CENTRE[role] * stepsFromCorner;
});

/** Material and a little placement, with no look ahead. */
export function worthAtAGlance({ squares, turn }: Board): number {
  let worth = 0;
  for (let square = 0; square < 64; square++) {
    const piece = squares[square];
    const value = WORTH_BY_PIECE_AND_SQUARE[piece * 64 + square];
    worth += colourOf(piece) === turn ? value : -value;
  }
  return worth;
}
