/** Who attacks what. Pins are ignored, and a piece "attacks" its own side's pieces when it defends them. */
import {
  BISHOP,
  type Colour,
  colourOf,
  EMPTY,
  KING,
  KNIGHT,
  opposite,
  PAWN,
  type Piece,
  QUEEN,
  ROOK,
  type Role,
  roleOf,
} from "./pieces.ts";
import {
  DIRECTION_COUNT,
  FIRST_DIAGONAL,
  FIRST_JUMP,
  firstPawnCapture,
  NO_SQUARE,
  type Square,
  step,
} from "./squares.ts";

/** A `Board`, or any other arrangement of pieces. */
export interface Placement {
  readonly squares: Uint8Array;
}

/** Room for every square that attacks one square, or that one piece attacks. */
export const MAX_ATTACKS = 27;

/** The first occupied square along a queen's direction, or `NO_SQUARE`. */
export function firstPieceAlong({ squares }: Placement, from: Square, direction: number): Square {
  let square = step(from, direction);
  while (square !== NO_SQUARE && squares[square] === EMPTY) square = step(square, direction);
  return square;
}

export function slidesAlong(role: Role, direction: number): boolean {
  return role === QUEEN || role === (direction < FIRST_DIAGONAL ? ROOK : BISHOP);
}

/** The piece of either side that attacks `target` from the given direction, or `NO_SQUARE`. */
export function attackerAlong(placement: Placement, target: Square, direction: number): Square {
  const neighbour = step(target, direction);
  if (neighbour === NO_SQUARE) return NO_SQUARE;
  if (direction >= FIRST_JUMP) return roleOf(placement.squares[neighbour]) === KNIGHT ? neighbour : NO_SQUARE;
  const square = firstPieceAlong(placement, target, direction);
  if (square === NO_SQUARE) return NO_SQUARE;
  const piece = placement.squares[square];
  if (slidesAlong(roleOf(piece), direction)) return square;
  if (square !== neighbour) return NO_SQUARE;
  // Seen from its target, a pawn stands where the other side's pawns capture.
  const capturesHere = (direction & ~1) === firstPawnCapture(opposite(colourOf(piece)));
  return roleOf(piece) === KING || (roleOf(piece) === PAWN && capturesHere) ? square : NO_SQUARE;
}

const belongsTo = ({ squares }: Placement, square: Square, colour: Colour): boolean =>
  square !== NO_SQUARE && colourOf(squares[square]) === colour;

export function isAttacked(placement: Placement, target: Square, by: Colour): boolean {
  for (let direction = 0; direction < DIRECTION_COUNT; direction++) {
    if (belongsTo(placement, attackerAlong(placement, target, direction), by)) return true;
  }
  return false;
}

/** Writes the squares of `by`'s pieces that attack or defend `target`, and returns how many. */
export function listAttackers(placement: Placement, target: Square, by: Colour, into: Uint8Array): number {
  let count = 0;
  for (let direction = 0; direction < DIRECTION_COUNT; direction++) {
    const square = attackerAlong(placement, target, direction);
    if (belongsTo(placement, square, by)) into[count++] = square;
  }
  return count;
}

const FIRST_DIRECTION = [0, 0, FIRST_JUMP, FIRST_DIAGONAL, 0, 0, 0];
const DIRECTIONS = [0, 2, 8, 4, 4, 8, 8];

function firstDirectionOf(piece: Piece): number {
  return roleOf(piece) === PAWN ? firstPawnCapture(colourOf(piece)) : FIRST_DIRECTION[roleOf(piece)];
}

/** Writes the squares that the piece on `from` attacks or defends, and returns how many. */
export function listTargets({ squares }: Placement, from: Square, into: Uint8Array): number {
  const role = roleOf(squares[from]);
  const slides = role >= BISHOP && role <= QUEEN;
  const first = firstDirectionOf(squares[from]);
  let count = 0;
  for (let direction = first; direction < first + DIRECTIONS[role]; direction++) {
    for (let to = step(from, direction); to !== NO_SQUARE; to = step(to, direction)) {
      into[count++] = to;
      if (!slides || squares[to] !== EMPTY) break;
    }
  }
  return count;
}
