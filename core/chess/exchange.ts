/** Static exchange evaluation, in pawns: both sides capture on one square, cheapest piece first, while it pays. */
import { attackerAlong, type Placement } from "./attacks.ts";
import type { Board } from "./board.ts";
import { destinationOf, type Move, promotionOf } from "./move.ts";
import { colourOf, EMPTY, PAWN, type Piece, ROLE_VALUES, roleOf } from "./pieces.ts";
import { DIRECTION_COUNT, directionBetween, NO_DIRECTION, NO_SQUARE, type Square } from "./squares.ts";

/** Where the pieces stand that can still join the exchange. */
const joining = new Uint8Array(DIRECTION_COUNT);

/** What the owner of the piece on `square` stands to lose if the other side starts capturing. 0 means it is safe. */
export function materialAtRisk(placement: Placement, square: Square): number {
  let count = 0;
  for (let direction = 0; direction < DIRECTION_COUNT; direction++) {
    const from = attackerAlong(placement, square, direction);
    if (from !== NO_SQUARE) joining[count++] = from;
  }
  return gainFromTaking(placement, square, placement.squares[square], count);
}

function gainFromTaking(placement: Placement, square: Square, victim: Piece, count: number): number {
  const { squares } = placement;
  let cheapest = -1;
  for (let index = 0; index < count; index++) {
    const piece = squares[joining[index]];
    if (piece === EMPTY || colourOf(piece) === colourOf(victim)) continue;
    if (cheapest < 0 || piece < squares[joining[cheapest]]) cheapest = index;
  }
  if (cheapest < 0) return 0;
  const from = joining[cheapest];
  const attacker = squares[from];
  // Lifting the attacker uncovers any piece behind it.
  squares[from] = EMPTY;
  const direction = directionBetween(square, from);
  const behind = direction === NO_DIRECTION ? NO_SQUARE : attackerAlong(placement, square, direction);
  if (behind !== NO_SQUARE) joining[cheapest] = behind;
  const gain = ROLE_VALUES[roleOf(victim)] - gainFromTaking(placement, square, attacker, count);
  squares[from] = attacker;
  return Math.max(0, gain);
}

/** What a legal move wins, less what the moved piece then stands to lose. */
export function staticExchange(board: Board, move: Move): number {
  const promotion = promotionOf(move);
  const won = ROLE_VALUES[board.capturedRole(move)] + (promotion ? ROLE_VALUES[promotion] - ROLE_VALUES[PAWN] : 0);
  board.make(move);
  const lost = materialAtRisk(board, destinationOf(move));
  board.unmake();
  return won - lost;
}
