/** The two rules by which mistakes become episodes. */
import type { Episode } from "./episode.ts";

/** Placement and side to move. Episodes are split by this, so the rest of a FEN cannot hide a repeat. */
export function positionOf(fen: string): string {
  return fen.split(" ", 2).join(" ");
}

/** Centipawns lost against the best move. */
export function lossOf({ centipawns, wrongMove }: Episode): number {
  return Math.max(...Object.values(centipawns)) - centipawns[wrongMove];
}
