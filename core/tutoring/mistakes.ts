/** The mistakes that episodes are made from, and the rules that choose among them. */
import type { ChessRecord } from "../domains/chess/problem.ts";
import type { Episode } from "./episode.ts";

export type UnscoredMistake = Omit<Episode, "id" | "centipawns">;

/** Placement and side to move. Episodes are split by this, so the rest of a FEN cannot hide a repeat. */
export function positionOf(fen: string): string {
  return fen.split(" ", 2).join(" ");
}

export function mistakesIn(records: ChessRecord[], studentId: string | null): UnscoredMistake[] {
  return records.flatMap((record) =>
    record.kind === "guided" ? { problem: record.problem, wrongMove: record.wrongAnswer, studentId } : [],
  );
}

/** Centipawns lost against the best move. */
export function lossOf({ centipawns, wrongMove }: Pick<Episode, "centipawns" | "wrongMove">): number {
  return Math.max(...Object.values(centipawns)) - centipawns[wrongMove];
}
