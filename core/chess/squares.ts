/** The board's geometry. */
import type { Colour } from "./pieces.ts";

/** 0 is a1, 7 is h1 and 63 is h8. */
export type Square = number;
export const NO_SQUARE = -1;

export function fileOf(square: Square): number {
  return square & 7;
}

export function rankOf(square: Square): number {
  return square >> 3;
}

/** The square as `colour` sees it, with their own back rank first. */
export function relativeSquare(square: Square, colour: Colour): Square {
  return square ^ (colour * 56);
}

/** In king steps. */
export function distance(one: Square, other: Square): number {
  return Math.max(Math.abs(fileOf(one) - fileOf(other)), Math.abs(rankOf(one) - rankOf(other)));
}

/** `NO_SQUARE` when off the board. */
export function squareAt(file: number, rank: number): Square {
  return file >= 0 && file < 8 && rank >= 0 && rank < 8 ? rank * 8 + file : NO_SQUARE;
}

export const SQUARE_NAMES: readonly string[] = Array.from(
  { length: 64 },
  (_, square) => "abcdefgh"[fileOf(square)] + (rankOf(square) + 1),
);

/** Reads a name such as "e4" at `offset`. `NO_SQUARE` when there is none. */
export function parseSquare(text: string, offset = 0): Square {
  return squareAt(text.charCodeAt(offset) - 97, text.charCodeAt(offset + 1) - 49);
}

/** Directions 0 to 3 are the rook's, 4 and 5 White's pawn captures, 6 and 7 Black's, and 8 to 15 the knight's. */
const FILE_STEPS = [0, 0, -1, 1, -1, 1, -1, 1, -1, 1, -2, 2, -2, 2, -1, 1];
const RANK_STEPS = [1, -1, 0, 0, 1, 1, -1, -1, 2, 2, 1, 1, -1, -1, -2, -2];
export const FIRST_DIAGONAL = 4;
export const FIRST_JUMP = 8;
export const DIRECTION_COUNT = 16;
export const NO_DIRECTION = -1;

const NEIGHBOURS = Int8Array.from({ length: 64 * DIRECTION_COUNT }, (_, index) => {
  const [square, direction] = [index >> 4, index & 15];
  return squareAt(fileOf(square) + FILE_STEPS[direction], rankOf(square) + RANK_STEPS[direction]);
});

/** One step on, or `NO_SQUARE` past the edge. */
export function step(square: Square, direction: number): Square {
  return NEIGHBOURS[(square << 4) | direction];
}

const LINES = new Int8Array(64 * 64).fill(NO_DIRECTION);
for (let from = 0; from < 64; from++) {
  for (let direction = 0; direction < FIRST_JUMP; direction++) {
    for (let to = step(from, direction); to !== NO_SQUARE; to = step(to, direction)) LINES[from * 64 + to] = direction;
  }
}

/** The queen's direction that leads from one square to the other, or `NO_DIRECTION`. */
export function directionBetween(from: Square, to: Square): number {
  return LINES[from * 64 + to];
}

/** The first of the two directions in which `colour`'s pawns capture. */
export function firstPawnCapture(colour: Colour): number {
  return FIRST_DIAGONAL + 2 * colour;
}

/** What a pawn of `colour` adds to its square by advancing. */
export function pawnAdvance(colour: Colour): number {
  return 8 - 16 * colour;
}
