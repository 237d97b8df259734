/** Reads the `info` lines that a UCI engine prints while it searches. */
import { MAX_CENTIPAWNS, mateIn } from "../../../../core/chess/worth.ts";

interface ScoredLine {
  /** The line's first move as the engine wrote it. Empty if it gave none. */
  move: string;
  /** For the side to move. */
  centipawns: number;
  /** Whether the true score is only known to lie above or below this one. */
  isBound: boolean;
}

/** The last word on each of the engine's ranked lines, best first. */
export function finalLines(output: string[]): ScoredLine[] {
  const byRank = new Map<number, ScoredLine>();
  for (const text of output) {
    // Whatever follows "string" is free text.
    const [fields] = text.split(/\sstring\s/, 1);
    const score = /\sscore\s+(cp|mate)\s+([-+]?\d+)/.exec(fields);
    if (!score) continue;
    const value = Number(score[2]);
    byRank.set(Number(/\smultipv\s+(\d+)/.exec(fields)?.[1] ?? 1), {
      move: /\spv\s+(\S+)/.exec(fields)?.[1] ?? "",
      centipawns: score[1] === "mate" ? mateIn(value) : Math.min(Math.max(value, -MAX_CENTIPAWNS), MAX_CENTIPAWNS),
      isBound: /\s(lower|upper)bound\b/.test(fields),
    });
  }
  return [...byRank].sort(([one], [other]) => one - other).map(([, line]) => line);
}
