import { quote } from "../../../../../core/input-error.ts";

/** A game as a file gives it, whatever the format, before its moves are checked. */
export interface WrittenGame {
  line: number;
  /** White, then Black. */
  players: [WrittenPlayer, WrittenPlayer];
  /** Milliseconds since 1970, or `UNDATED`. */
  time: number;
  /** The time control, as `secondsFor` gives it. */
  seconds?: number;
  /** In SAN. */
  moves: string[];
  /** By ply, in SAN or UCI: what the annotator would have played instead. */
  betterMoves: Map<number, string>;
  /** Set when the game is already known to be of no use. */
  skip?: Skip;
}

export interface WrittenPlayer {
  name: string;
  rating: number | null;
  /** Whether the file marks the player as a program. */
  isProgram: boolean;
}

export interface Skip {
  reason: "variant" | "set-up position" | "no moves" | "repeated" | "illegal move" | "unreadable" | "too long";
  cause: string;
}

/** Reads one format, line by line, and hands each finished game to the callback that it was made with. */
export interface GameReader {
  readLine(text: string, line: number): void;
  end(): void;
}

/** Earlier than any date, so that an undated game is never taken for a student's latest. */
export const UNDATED = Number.MIN_SAFE_INTEGER;

/** One number for a time control, as Lichess reckons it: the time for 40 moves. */
export const secondsFor = (initial: number, increment: number): number => initial + 40 * increment;

const STANDARD_CHESS = /^(standard|chess|normal|classical|from ?position)?$/i;
const START_POSITION = /^(rnbqkbnr\/pppppppp\/8\/8\/8\/8\/PPPPPPPP\/RNBQKBNR w KQkq\b|$)/;

/** Why a game is not standard chess from the start position, if it is not. */
export function nonStandard(variant = "", fen = ""): Skip | undefined {
  if (!STANDARD_CHESS.test(variant)) return { reason: "variant", cause: `the variant is ${quote(variant)}` };
  if (!START_POSITION.test(fen)) return { reason: "set-up position", cause: `the game starts from ${quote(fen)}` };
  return undefined;
}
