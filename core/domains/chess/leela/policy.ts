/** Where a Leela-format network's output has each move. */
import type { Board } from "../../../chess/board.ts";
import { destinationOf, type Move, moveOf, originOf, promotionOf } from "../../../chess/move.ts";
import { BISHOP, EMPTY, KNIGHT, QUEEN, ROOK } from "../../../chess/pieces.ts";
import {
  directionBetween,
  fileOf,
  NO_DIRECTION,
  NO_SQUARE,
  rankOf,
  relativeSquare,
  squareAt,
} from "../../../chess/squares.ts";

/** Every queen's or knight's move by origin and then destination, and after them the promotions but to a knight. */
function listMoves(): Move[] {
  const squares = [...Array(64).keys()];
  const plain = squares.flatMap((from) =>
    squares
      .filter((to) => {
        const isJump = Math.abs((fileOf(to) - fileOf(from)) * (rankOf(to) - rankOf(from))) === 2;
        return isJump || directionBetween(from, to) !== NO_DIRECTION;
      })
      .map((to) => moveOf(from, to)),
  );
  const promotions = squares
    .filter((from) => rankOf(from) === 6)
    .flatMap((from) =>
      [-1, 0, 1]
        .map((aside) => squareAt(fileOf(from) + aside, 7))
        .filter((to) => to !== NO_SQUARE)
        .flatMap((to) => [QUEEN, ROOK, BISHOP].map((role) => moveOf(from, to, role))),
    );
  return [...plain, ...promotions];
}

const PLACES = new Map(listMoves().map((move, place) => [move, place]));
export const POLICY_SIZE = PLACES.size;

/** Moves are seen from the mover's side, and castling is the king taking its rook. */
export function policyIndex(board: Board, move: Move): number {
  const [from, to] = [relativeSquare(originOf(move), board.turn), relativeSquare(destinationOf(move), board.turn)];
  const rook = to > from ? 7 : 0;
  const promotion = promotionOf(move) === KNIGHT ? EMPTY : promotionOf(move);
  return PLACES.get(moveOf(from, board.isCastling(move) ? rook : to, promotion)) as number;
}
