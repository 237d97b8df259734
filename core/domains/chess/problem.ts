import type { LearnerRecord } from "../../records.ts";

/** A position that a player had to move in. Answers are UCI moves, with castling written as the king's two steps. */
export interface ChessProblem {
  fen: string;
  /** Half-moves played before this position. */
  ply: number;
  /** Up to the last seven half-moves, oldest first, so the last is the opponent's. */
  lastMoves: string[];
  /** What each of `lastMoves` took: a piece's letter, `e` for en passant or `-`. With it they can be taken back. */
  taken?: string;
  /** The time control, where the source gives one: a player's seconds for a game of 40 moves. */
  seconds?: number;
  /** The mover's rating in this game, where the source gives one. */
  rating: number | null;
  /** Tells games apart within a dataset. It says nothing about the game's source. */
  game: number;
  /** Tells players apart within the pool, so that stage 1 can learn how much a player's history says. */
  player?: number;
}

export type ChessRecord = LearnerRecord<ChessProblem>;

/** What a tutor is asked about. Moves are in UCI notation. */
export interface Mistake {
  fen: string;
  wrongMove: string;
  betterMove: string;
}
