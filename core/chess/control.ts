/** Who attacks each square. It follows a board by mending only what has changed. Pins are ignored. */
import { firstPieceAlong, listTargets, MAX_ATTACKS, type Placement, slidesAlong } from "./attacks.ts";
import {
  BISHOP,
  type Colour,
  colourOf,
  EMPTY,
  KING,
  PAWN,
  type Piece,
  QUEEN,
  ROOK,
  type Role,
  roleOf,
} from "./pieces.ts";
import { directionBetween, FIRST_JUMP, NO_SQUARE, type Square, step } from "./squares.ts";

/** A tally holds four bits for the attackers of each role, and their total above those. */
const TOTAL_SHIFT = 24;
const oneOf = (role: Role): number => (1 << TOTAL_SHIFT) | (1 << (4 * (role - PAWN)));

/** For `hasAttacker`. */
export const roleMask = (...roles: Role[]): number =>
  roles.reduce((mask, role) => mask | (15 << (4 * (role - PAWN))), 0);
const SLIDERS = roleMask(BISHOP, ROOK, QUEEN);

/** After the tallies come each side's mobility, and a bit for each of its pieces in two halves of the board. */
const MOBILITY = 128;
const OCCUPIED = MOBILITY + 2;
const targets = new Uint8Array(MAX_ATTACKS);

export const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

export class Control implements Placement {
  readonly squares = new Uint8Array(64);
  /** By `colour * 64 + square`. */
  private readonly tallies = new Int32Array(OCCUPIED + 4);

  /** `near` is the control of a position that differs little, if there is one. Returns whether the pawns differ. */
  follow({ squares: wanted }: Placement, near?: Control): boolean {
    const { squares } = this;
    if (!near) {
      squares.set(wanted);
      this.tallies.fill(0);
      for (let square = 0; square < 64; square++) if (squares[square] !== EMPTY) this.countPiece(square, 1);
      return true;
    }
    squares.set(near.squares);
    this.tallies.set(near.tallies);
    let pawnsDiffer = false;
    for (let square = 0; square < 64; square++) {
      if (squares[square] === wanted[square]) continue;
      pawnsDiffer ||= roleOf(squares[square]) === PAWN || roleOf(wanted[square]) === PAWN;
      this.put(square, wanted[square]);
    }
    return pawnsDiffer;
  }

  attackers(square: Square, by: Colour): number {
    return this.tallies[by * 64 + square] >> TOTAL_SHIFT;
  }

  hasAttacker(square: Square, by: Colour, roles: number): boolean {
    return (this.tallies[by * 64 + square] & roles) !== 0;
  }

  /** `EMPTY` when there is none. */
  cheapestAttacker(square: Square, by: Colour): Role {
    const tally = this.tallies[by * 64 + square];
    return tally === 0 ? EMPTY : PAWN + (lowestBit(tally) >> 2);
  }

  /** How many squares a side's knights, bishops, rooks and queens attack or defend, counted for each. */
  mobility(colour: Colour): number {
    return this.tallies[MOBILITY + colour];
  }

  /** Writes the squares of a side's pieces, and returns how many. */
  listPieces(colour: Colour, into: Uint8Array): number {
    let count = 0;
    for (let half = 0; half < 2; half++) {
      for (let left = this.tallies[OCCUPIED + 2 * colour + half]; left !== 0; left &= (left - 1) | 0) {
        into[count++] = 32 * half + lowestBit(left);
      }
    }
    return count;
  }

  /** Whether the square has the same piece in both, with the same kinds of attackers and defenders. */
  agreesOn(square: Square, other: Control): boolean {
    return (
      this.squares[square] === other.squares[square] &&
      this.tallies[square] === other.tallies[square] &&
      this.tallies[64 + square] === other.tallies[64 + square]
    );
  }

  private put(square: Square, piece: Piece): void {
    if (this.squares[square] === EMPTY) this.countRaysThrough(square, -1);
    else this.countPiece(square, -1);
    this.squares[square] = piece;
    if (piece === EMPTY) this.countRaysThrough(square, 1);
    else this.countPiece(square, 1);
  }

  private countPiece(square: Square, sign: number): void {
    const { tallies } = this;
    const colour = colourOf(this.squares[square]);
    const role = roleOf(this.squares[square]);
    const [change, count] = [sign * oneOf(role), listTargets(this, square, targets)];
    for (let index = 0; index < count; index++) tallies[colour * 64 + targets[index]] += change;
    tallies[OCCUPIED + 2 * colour + (square >> 5)] ^= 1 << (square & 31);
    if (role !== PAWN && role !== KING) tallies[MOBILITY + colour] += sign * count;
  }

  /** What the pieces that attack a square see beyond it, while it is empty. */
  private countRaysThrough(square: Square, sign: number): void {
    const { squares, tallies } = this;
    if (((tallies[square] | tallies[64 + square]) & SLIDERS) === 0) return;
    for (let direction = 0; direction < FIRST_JUMP; direction++) {
      const from = firstPieceAlong(this, square, direction);
      if (from === NO_SQUARE || !slidesAlong(roleOf(squares[from]), direction)) continue;
      const colour = colourOf(squares[from]);
      const onward = directionBetween(from, square);
      for (let to = step(square, onward); to !== NO_SQUARE; to = step(to, onward)) {
        tallies[colour * 64 + to] += sign * oneOf(roleOf(squares[from]));
        tallies[MOBILITY + colour] += sign;
        if (squares[to] !== EMPTY) break;
      }
    }
  }
}
