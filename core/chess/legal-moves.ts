import { firstPieceAlong, isAttacked, listTargets, MAX_ATTACKS, slidesAlong } from "./attacks.ts";
import { type Board, castlingRight, KINGSIDE, QUEENSIDE } from "./board.ts";
import { type Move, moveOf, NO_MOVE, originOf } from "./move.ts";
import { colourOf, EMPTY, KNIGHT, opposite, PAWN, QUEEN, roleOf } from "./pieces.ts";
import {
  directionBetween,
  NO_DIRECTION,
  NO_SQUARE,
  pawnAdvance,
  rankOf,
  relativeSquare,
  type Square,
} from "./squares.ts";

/** Room for the moves of any position that a game can reach (218 at most), before those into check are dropped. */
export const MAX_MOVES = 320;

const targets = new Uint8Array(MAX_ATTACKS);
const scratchMoves = new Uint16Array(MAX_MOVES);

/** Writes the legal moves and returns how many. */
export function listLegalMoves(board: Board, into: Uint16Array): number {
  let candidates = 0;
  for (let from = 0; from < 64; from++) candidates = addPatternMoves(board, from, into, candidates);

  const king = board.kings[board.turn];
  const inCheck = board.inCheck();
  let count = 0;
  for (let index = 0; index < candidates; index++) {
    const move = into[index];
    const from = originOf(move);
    const mayExposeKing = inCheck || from === king || isPinned(board, from, king) || board.isEnPassant(move);
    if (!mayExposeKing || board.keepsKingSafe(move)) into[count++] = move;
  }
  for (let side = KINGSIDE; side <= QUEENSIDE; side++) {
    const move = castlingMove(board, side);
    if (move !== NO_MOVE) into[count++] = move;
  }
  return count;
}

function isPinned(board: Board, square: Square, king: Square): boolean {
  const direction = directionBetween(king, square);
  if (direction === NO_DIRECTION || firstPieceAlong(board, king, direction) !== square) return false;
  const behind = firstPieceAlong(board, square, direction);
  if (behind === NO_SQUARE) return false;
  return colourOf(board.squares[behind]) !== board.turn && slidesAlong(roleOf(board.squares[behind]), direction);
}

/** `listLegalMoves` for code that can afford an array. */
export function legalMoves(board: Board): Move[] {
  const moves: Move[] = [];
  for (let index = 0, count = listLegalMoves(board, scratchMoves); index < count; index++)
    moves.push(scratchMoves[index]);
  return moves;
}

export function isCheckmate(board: Board): boolean {
  return board.inCheck() && listLegalMoves(board, scratchMoves) === 0;
}

export function isLegal(board: Board, move: Move): boolean {
  if (board.isCastling(move)) return move === castlingMove(board, KINGSIDE) || move === castlingMove(board, QUEENSIDE);
  const count = addPatternMoves(board, originOf(move), scratchMoves, 0);
  for (let index = 0; index < count; index++) {
    if (scratchMoves[index] === move) return board.keepsKingSafe(move);
  }
  return false;
}

/** `NO_MOVE` unless castling to that side is legal now. */
export function castlingMove(board: Board, side: number): Move {
  if (!(board.castling & castlingRight(board.turn, side))) return NO_MOVE;
  const king = board.kings[board.turn];
  const towardsRook = side === KINGSIDE ? 1 : -1;
  for (let steps = side === KINGSIDE ? 2 : 3; steps > 0; steps--) {
    if (board.squares[king + steps * towardsRook] !== EMPTY) return NO_MOVE;
  }
  for (let steps = 0; steps <= 2; steps++) {
    if (isAttacked(board, king + steps * towardsRook, opposite(board.turn))) return NO_MOVE;
  }
  return moveOf(king, king + 2 * towardsRook);
}

/** Appends the moves from one square, without castling and without regard to check, and returns the new count. */
function addPatternMoves(board: Board, from: Square, into: Uint16Array, start: number): number {
  const { squares, turn } = board;
  if (squares[from] === EMPTY || colourOf(squares[from]) !== turn) return start;
  const isPawn = roleOf(squares[from]) === PAWN;
  let count = start;
  for (let index = 0, total = listTargets(board, from, targets); index < total; index++) {
    const to = targets[index];
    const isEmpty = squares[to] === EMPTY;
    if (!isEmpty && colourOf(squares[to]) === turn) continue;
    if (!isPawn) into[count++] = moveOf(from, to);
    else if (!isEmpty || to === board.enPassant) count = addPawnMove(from, to, into, count);
  }
  const ahead = from + pawnAdvance(turn);
  if (!isPawn || squares[ahead] !== EMPTY) return count;
  const twoAhead = ahead + pawnAdvance(turn);
  if (rankOf(relativeSquare(from, turn)) === 1 && squares[twoAhead] === EMPTY) into[count++] = moveOf(from, twoAhead);
  return addPawnMove(from, ahead, into, count);
}

function addPawnMove(from: Square, to: Square, into: Uint16Array, start: number): number {
  let count = start;
  if (rankOf(to) !== 0 && rankOf(to) !== 7) into[count++] = moveOf(from, to);
  else for (let role = QUEEN; role >= KNIGHT; role--) into[count++] = moveOf(from, to, role);
  return count;
}
