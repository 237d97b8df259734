import type { Board } from "../../core/chess/board.ts";
import { parseLegalFen } from "../../core/chess/legal-position.ts";
import { type Move, NO_MOVE, toUci } from "../../core/chess/move.ts";
import { parseUci } from "../../core/chess/notation.ts";
import type { ChessProblem } from "../../core/domains/chess/problem.ts";
import { InputError, quote } from "../../core/input-error.ts";
import { type Conversation, type Understood, Unreadable } from "./conversation.ts";

export const FEN_ANCHOR = /FEN(?: notation is)?:\s*(\S+ [wb] \S+ \S+ \d+ \d+)/;

/** The files do not say which game a position is from, so `game` is left for the importer to number. */
export function understandChess({ prompt, answer, revision, fields }: Conversation): Understood<ChessProblem> {
  const fen = FEN_ANCHOR.exec(prompt)?.[1];
  if (!fen) throw new Unreadable("no position", 'the prompt has no six-field FEN after "FEN notation is:" or "FEN:"');
  const board = boardOf(fen);
  const rating = Math.round(Number(fields.elo_self));
  const problem = { fen, ply: board.ply, lastMoves: [], rating: rating > 0 && rating < 1e4 ? rating : null, game: 0 };
  const played = toUci(moveIn(board, answer));
  if (!revision) return { problem, answer: played };

  const correction = toUci(moveIn(board, revision.correction));
  return { problem, answer: played, revision: { guidance: revision.tutorTurn, correction } };
}

function boardOf(fen: string): Board {
  try {
    return parseLegalFen(fen);
  } catch (error) {
    throw error instanceof InputError ? new Unreadable("illegal position", error.message) : error;
  }
}

function moveIn(board: Board, uci: string): Move {
  const move = parseUci(board, uci.trim().toLowerCase());
  if (move === NO_MOVE) throw new Unreadable("illegal move", `${quote(uci)} is not a legal move in UCI notation`);
  return move;
}
