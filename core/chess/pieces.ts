/** Colours and pieces as small integers, so that a position fits in a typed array. */

export const WHITE = 0;
export const BLACK = 1;
export type Colour = typeof WHITE | typeof BLACK;

export const EMPTY = 0;
export const PAWN = 1;
export const KNIGHT = 2;
export const BISHOP = 3;
export const ROOK = 4;
export const QUEEN = 5;
export const KING = 6;

/** `PAWN` to `KING`, or `EMPTY`. */
export type Role = number;
/** A role, plus 8 for Black. */
export type Piece = number;

/** In pawns, by role. The king outweighs any exchange. */
export const ROLE_VALUES: readonly number[] = [0, 1, 3, 3, 5, 9, 100];
export const ROLE_NAMES: readonly string[] = ["", "pawn", "knight", "bishop", "rook", "queen", "king"];
/** Indexed by role. */
export const ROLE_LETTERS = " PNBRQK";

export function pieceOf(colour: Colour, role: Role): Piece {
  return role | (colour << 3);
}

export function roleOf(piece: Piece): Role {
  return piece & 7;
}

/** An empty square reads as White: test for `EMPTY` first. */
export function colourOf(piece: Piece): Colour {
  return (piece >> 3) as Colour;
}

export function opposite(colour: Colour): Colour {
  return (colour ^ 1) as Colour;
}
