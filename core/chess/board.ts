/**
 * A chess position that is changed in place. Playing and taking back moves allocates nothing.
 *
 *   const board = parseFen(START_FEN);     // fen.ts
 *   board.make(parseSan(board, "e4"));     // notation.ts, which also reads UCI
 *   legalMoves(board).map(toUci);          // legal-moves.ts, move.ts
 *   board.unmake();
 *
 * attacks.ts says who attacks what, and exchange.ts who wins a series of captures.
 */
import { Random } from "../random.ts";
import { isAttacked } from "./attacks.ts";
import { destinationOf, type Move, moveOf, originOf, promotionOf } from "./move.ts";
import { BLACK, type Colour, EMPTY, KING, opposite, PAWN, pieceOf, type Role, roleOf, WHITE } from "./pieces.ts";
import { firstPawnCapture, NO_SQUARE, pawnAdvance, type Square, step } from "./squares.ts";

/** White's castling rights. Black's are the same two bits further up: see `castlingRight`. */
export const KINGSIDE = 1;
export const QUEENSIDE = 2;

export function castlingRight(colour: Colour, side: number): number {
  return side << (2 * colour);
}

/** The rights that end when a move touches the square. */
const RIGHTS_AT = new Uint8Array(64);
for (const colour of [WHITE, BLACK] as const) {
  RIGHTS_AT[56 * colour] = castlingRight(colour, QUEENSIDE);
  RIGHTS_AT[56 * colour + 4] = castlingRight(colour, KINGSIDE | QUEENSIDE);
  RIGHTS_AT[56 * colour + 7] = castlingRight(colour, KINGSIDE);
}

const keySource = new Random(0, "zobrist");
const HASH_KEYS = Int32Array.from({ length: 2 * 16 * 64 }, () => keySource.uint32());
// No piece has the code 0, 7 or 8, so their rows of keys serve for the rest of the position.
const [TURN_ROW, CASTLING_ROW, EN_PASSANT_ROW] = [0, 7, 8];

export class Board {
  /** The piece on each square. */
  readonly squares = new Uint8Array(64);
  /** The king's square, by colour. */
  readonly kings = new Uint8Array(2);
  turn: Colour = WHITE;
  castling = 0;
  /** Set only where the capture is legal, so that equal positions have equal hashes and FENs. */
  enPassant: Square = NO_SQUARE;
  halfmoveClock = 0;
  /** Half-moves since the game's start. */
  ply = 0;
  /** Two entries a move: the move with what it captured, then the state that cannot be worked out backwards. */
  private readonly history: number[] = [];

  /** The move must be legal. */
  make(move: Move): void {
    const { squares, turn } = this;
    const from = originOf(move);
    const to = destinationOf(move);
    const role = roleOf(squares[from]);
    const captured = squares[to];
    this.history.push(
      move | (captured << 16),
      this.castling | ((this.enPassant + 1) << 4) | (this.halfmoveClock << 11),
    );

    if (this.isEnPassant(move)) squares[to - pawnAdvance(turn)] = EMPTY;
    if (this.isCastling(move)) this.swapCastlingRook(from, to);
    if (role === KING) this.kings[turn] = to;
    squares[to] = pieceOf(turn, promotionOf(move) || role);
    squares[from] = EMPTY;

    this.castling &= ~(RIGHTS_AT[from] | RIGHTS_AT[to]);
    this.halfmoveClock = role === PAWN || captured !== EMPTY ? 0 : this.halfmoveClock + 1;
    this.turn = opposite(turn);
    this.ply++;
    this.enPassant = NO_SQUARE;
    if (role === PAWN && Math.abs(to - from) === 16) this.offerEnPassant((from + to) / 2);
  }

  /** Takes back the last move made. */
  unmake(): void {
    const state = this.history.pop();
    const played = this.history.pop();
    if (state === undefined || played === undefined) throw new Error("There is no move to take back");
    const { squares } = this;
    const move = played & 0xffff;
    const from = originOf(move);
    const to = destinationOf(move);
    const mover = opposite(this.turn);

    this.turn = mover;
    this.ply--;
    this.castling = state & 15;
    this.enPassant = ((state >> 4) & 127) - 1;
    this.halfmoveClock = state >> 11;

    squares[from] = promotionOf(move) === EMPTY ? squares[to] : pieceOf(mover, PAWN);
    squares[to] = played >> 16;
    if (roleOf(squares[from]) === KING) this.kings[mover] = from;
    if (this.isCastling(move)) this.swapCastlingRook(from, to);
    if (this.isEnPassant(move)) squares[to - pawnAdvance(mover)] = pieceOf(opposite(mover), PAWN);
  }

  inCheck(): boolean {
    return isAttacked(this, this.kings[this.turn], opposite(this.turn));
  }

  isCastling(move: Move): boolean {
    return roleOf(this.squares[originOf(move)]) === KING && Math.abs(destinationOf(move) - originOf(move)) === 2;
  }

  isEnPassant(move: Move): boolean {
    return destinationOf(move) === this.enPassant && roleOf(this.squares[originOf(move)]) === PAWN;
  }

  /** What the move would capture, or `EMPTY`. */
  capturedRole(move: Move): Role {
    return this.isEnPassant(move) ? PAWN : roleOf(this.squares[destinationOf(move)]);
  }

  /** Whether a move that the piece's pattern allows leaves its own king out of check. */
  keepsKingSafe(move: Move): boolean {
    const { squares, turn } = this;
    const from = originOf(move);
    const to = destinationOf(move);
    const victimSquare = this.isEnPassant(move) ? to - pawnAdvance(turn) : to;
    const piece = squares[from];
    const victim = squares[victimSquare];
    squares[from] = squares[victimSquare] = EMPTY;
    squares[to] = piece;
    const exposed = isAttacked(this, roleOf(piece) === KING ? to : this.kings[turn], opposite(turn));
    squares[to] = EMPTY;
    squares[victimSquare] = victim;
    squares[from] = piece;
    return !exposed;
  }

  /** Sets the en passant square if the side to move can capture on it. */
  offerEnPassant(square: Square): void {
    this.enPassant = square;
    const first = firstPawnCapture(opposite(this.turn));
    for (let direction = first; direction < first + 2; direction++) {
      const from = step(square, direction);
      if (from === NO_SQUARE || this.squares[from] !== pieceOf(this.turn, PAWN)) continue;
      if (this.keepsKingSafe(moveOf(from, square))) return;
    }
    this.enPassant = NO_SQUARE;
  }

  /** A 53-bit Zobrist hash of pieces, turn, castling and en passant. It is the same in every process. */
  hash(): number {
    return (this.hashHalf(0) >>> 11) * 2 ** 32 + (this.hashHalf(16 * 64) >>> 0);
  }

  private hashHalf(offset: number): number {
    let hash = HASH_KEYS[offset + TURN_ROW * 64 + this.turn] ^ HASH_KEYS[offset + CASTLING_ROW * 64 + this.castling];
    if (this.enPassant !== NO_SQUARE) hash ^= HASH_KEYS[offset + EN_PASSANT_ROW * 64 + this.enPassant];
    for (let square = 0; square < 64; square++) {
      if (this.squares[square] !== EMPTY) hash ^= HASH_KEYS[offset + this.squares[square] * 64 + square];
    }
    return hash;
  }

  /** Moves the rook out of its corner, or back into it. */
  private swapCastlingRook(kingFrom: Square, kingTo: Square): void {
    const corner = kingTo > kingFrom ? kingFrom + 3 : kingFrom - 4;
    const beside = (kingFrom + kingTo) / 2;
    const inCorner = this.squares[corner];
    this.squares[corner] = this.squares[beside];
    this.squares[beside] = inCorner;
  }
}
