import type { ChessProblem } from "../domains/chess/problem.ts";

/** A real mistake, with every legal move scored. Moves are in UCI notation. */
export interface Episode {
  /** Unique among a training's episodes, and the same on any server. */
  id: string;
  problem: ChessProblem;
  wrongMove: string;
  /** By legal move, for the side that moves. */
  centipawns: Record<string, number>;
  /** Whose mistake it was. Null for a player of the pool. */
  studentId: string | null;
}

/** What a tutor wrote about an episode. */
export interface Rollout {
  episode: Episode;
  guidance: string;
}

/** Best first. Equal scores keep the order of the alphabet, so that no engine's order matters. */
export function rankedMoves({ centipawns }: Episode): string[] {
  return Object.keys(centipawns).sort((one, other) => centipawns[other] - centipawns[one] || (one < other ? -1 : 1));
}
