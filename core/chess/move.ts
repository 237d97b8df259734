import { EMPTY, ROLE_LETTERS, type Role } from "./pieces.ts";
import { SQUARE_NAMES, type Square } from "./squares.ts";

/** Origin, destination and promotion in 15 bits. Castling is the king's two steps. */
export type Move = number;
export const NO_MOVE = 0;

export function moveOf(from: Square, to: Square, promotion: Role = EMPTY): Move {
  return from | (to << 6) | (promotion << 12);
}

export function originOf(move: Move): Square {
  return move & 63;
}

export function destinationOf(move: Move): Square {
  return (move >> 6) & 63;
}

export function promotionOf(move: Move): Role {
  return move >> 12;
}

export function toUci(move: Move): string {
  const squares = SQUARE_NAMES[originOf(move)] + SQUARE_NAMES[destinationOf(move)];
  return promotionOf(move) === EMPTY ? squares : squares + ROLE_LETTERS[promotionOf(move)].toLowerCase();
}
