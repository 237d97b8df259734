/** What a wrong move concretely allows. */
import type { Board } from "../../../chess/board.ts";
import { staticExchange } from "../../../chess/exchange.ts";
import { isCheckmate, legalMoves } from "../../../chess/legal-moves.ts";
import { destinationOf, type Move } from "../../../chess/move.ts";
import { EMPTY, ROLE_VALUES, type Role, roleOf } from "../../../chess/pieces.ts";
import type { Square } from "../../../chess/squares.ts";

export type Fault = { kind: "allowsMate" } | { kind: "hangs"; role: Role; square: Square };

/** The opponent's most damaging reply to the wrong move, if the better move does not allow as much. */
export function faultOf(board: Board, wrong: Move, better: Move): Fault | undefined {
  const allowed = worstAllowed(board, wrong);
  return allowed.fault && allowed.loss > worstAllowed(board, better).loss ? allowed.fault : undefined;
}

/** `loss` is in pawns, after what the move itself captured. */
function worstAllowed(board: Board, move: Move): { fault?: Fault; loss: number } {
  const captured = ROLE_VALUES[board.capturedRole(move)];
  let worst: { fault?: Fault; loss: number } = { loss: 0 };
  board.make(move);
  for (const reply of legalMoves(board)) {
    const square = destinationOf(reply);
    const role = roleOf(board.squares[square]);
    const loss = role === EMPTY ? 0 : staticExchange(board, reply) - captured;
    if (loss > worst.loss) worst = { fault: { kind: "hangs", role, square }, loss };
    board.make(reply);
    if (isCheckmate(board)) worst = { fault: { kind: "allowsMate" }, loss: Number.POSITIVE_INFINITY };
    board.unmake();
  }
  board.unmake();
  return worst;
}
