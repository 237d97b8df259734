/** Static exchange evaluation, in pawns: both sides capture on one square, cheapest piece first, while it pays. */
import { cheapestAttacker, type Placement } from "./attacks.ts";
import type { Board } from "./board.ts";
import { destinationOf, type Move, promotionOf } from "./move.ts";
import { colourOf, EMPTY, opposite, PAWN, ROLE_VALUES, roleOf } from "./pieces.ts";
import { NO_SQUARE, type Square } from "./squares.ts";

/** What the owner of the piece on `square` stands to lose if the other side starts capturing. 0 means it is safe. */
export function materialAtRisk(placement: Placement, square: Square): number {
  const { squares } = placement;
  const victim = squares[square];
  const from = cheapestAttacker(placement, square, opposite(colourOf(victim)));
  if (from === NO_SQUARE) return 0;
  const attacker = squares[from];
  // Lifting the attacker uncovers any piece behind it.
  squares[from] = EMPTY;
  squares[square] = attacker;
  const gain = ROLE_VALUES[roleOf(victim)] - materialAtRisk(placement, square);
  squares[square] = victim;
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
