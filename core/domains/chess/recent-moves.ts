/** The moves that led to a position, in a form from which the earlier positions can be had back. */
import type { Board } from "../../chess/board.ts";
import { parseFen, toFen } from "../../chess/fen.ts";
import { destinationOf, type Move, NO_MOVE, toUci } from "../../chess/move.ts";
import { parseUci } from "../../chess/notation.ts";
import { colourOf, EMPTY, KING, opposite, PAWN, pieceOf, ROOK, roleOf } from "../../chess/pieces.ts";
import { fileOf, parseSquare, rankOf, squareAt } from "../../chess/squares.ts";
import { InputError, quote } from "../../input-error.ts";
import type { ChessProblem } from "./problem.ts";

type Recent = Pick<ChessProblem, "lastMoves" | "taken">;

/** As many as a Leela network looks back. */
export const MOVES_KEPT = 7;
/** By role. */
const TAKEN = "-pnbrq";
const EN_PASSANT = "e";

/** A letter of `ChessProblem.taken`, for a move that is about to be made. */
export function takenBy(board: Board, move: Move): string {
  const role = board.capturedRole(move);
  return role !== EMPTY && board.squares[destinationOf(move)] === EMPTY ? EN_PASSANT : TAKEN[role];
}

/** `taken` has a letter for each move made so far. `moves` may go on beyond those. */
export function recentMoves(moves: string[], taken: string): Recent {
  const first = Math.max(0, taken.length - MOVES_KEPT);
  return { lastMoves: moves.slice(first, taken.length), taken: taken.slice(first) };
}

/** Where UCI moves lead from a position. */
export function problemAfter(fen: string, moves: string[]): Recent & Pick<ChessProblem, "fen" | "ply"> {
  const board = parseFen(fen);
  let taken = "";
  const made = moves.map((uci) => {
    const move = parseUci(board, uci);
    if (move === NO_MOVE) throw new InputError(`${quote(uci)} is not a legal move in ${toFen(board)}`);
    taken += takenBy(board, move);
    board.make(move);
    return toUci(move);
  });
  return { fen: toFen(board), ply: board.ply, ...recentMoves(made, taken) };
}

function takeBack(after: Uint8Array, uci: string, taken: string): Uint8Array {
  const squares = after.slice();
  const [from, to] = [parseSquare(uci), parseSquare(uci, 2)];
  const mover = colourOf(after[to]);
  squares[from] = uci.length > 4 ? pieceOf(mover, PAWN) : after[to];
  squares[to] = EMPTY;
  if (taken === EN_PASSANT) squares[squareAt(fileOf(to), rankOf(from))] = pieceOf(opposite(mover), PAWN);
  else if (taken !== TAKEN[EMPTY]) squares[to] = pieceOf(opposite(mover), TAKEN.indexOf(taken));
  if (roleOf(after[to]) === KING && Math.abs(to - from) === 2) {
    squares[(from + to) / 2] = EMPTY;
    squares[squareAt(to > from ? 7 : 0, rankOf(from))] = pieceOf(mover, ROOK);
  }
  return squares;
}

/** The pieces by square: now, and then before each of the last moves, as far back as the problem tells. */
export function placementsOf(board: Board, { lastMoves, taken = "" }: Recent): Uint8Array[] {
  const placements: Uint8Array[] = [board.squares];
  for (let back = 1; back <= taken.length; back++) {
    placements.push(takeBack(placements[back - 1], lastMoves[lastMoves.length - back], taken[taken.length - back]));
  }
  return placements;
}
