import { parseFen, START_FEN } from "../../../../../core/chess/fen.ts";
import { type Move, NO_MOVE } from "../../../../../core/chess/move.ts";
import { parseSan, parseUci } from "../../../../../core/chess/notation.ts";
import { quote } from "../../../../../core/input-error.ts";
import { MAX_GAME_PLIES } from "./limits.ts";
import type { Skip, WrittenGame } from "./written-game.ts";

export interface Replay {
  moves: Move[];
  /** By ply, with `NO_MOVE` where there is none. Undefined when the game has no usable annotation. */
  betterMoves: Move[] | undefined;
}

/** Checks every move. An annotation whose move is illegal, or is the move played, is dropped. */
export function replay(game: WrittenGame): Replay | Skip {
  if (game.moves.length === 0) return { reason: "no moves", cause: "the game has no moves" };
  if (game.moves.length > MAX_GAME_PLIES) {
    return { reason: "too long", cause: `the game has over ${MAX_GAME_PLIES} half-moves` };
  }
  const board = parseFen(START_FEN);
  const moves: Move[] = new Array(game.moves.length);
  let betterMoves: Move[] | undefined;
  for (const [ply, san] of game.moves.entries()) {
    const move = parseSan(board, san);
    if (move === NO_MOVE) {
      const mover = ply % 2 === 0 ? "White" : "Black";
      return { reason: "illegal move", cause: `${mover} cannot play ${quote(san)} at move ${(ply >> 1) + 1}` };
    }
    const annotation = game.betterMoves.get(ply);
    const better = annotation === undefined ? NO_MOVE : parseSan(board, annotation) || parseUci(board, annotation);
    if (better !== NO_MOVE && better !== move) {
      betterMoves ??= new Array(moves.length).fill(NO_MOVE);
      betterMoves[ply] = better;
    }
    moves[ply] = move;
    board.make(move);
  }
  return { moves, betterMoves };
}
