/** The two things that can score a position's moves. */
import type { Board } from "../../../../core/chess/board.ts";
import { QUICK_SEARCH_NAME, quickScores } from "../../../../core/chess/quick-search.ts";
import { UciEngine } from "../../domains/chess/uci-engine.ts";

export interface Searcher {
  /** Cached scores are filed under this, so searchers that score differently must differ in it. */
  name: string;
  /** Centipawns by legal move in UCI. One call at a time. */
  score(board: Board): Promise<Record<string, number>>;
  stop(): void;
}

export async function startBuiltInSearch(): Promise<Searcher> {
  return { name: QUICK_SEARCH_NAME, score: async (board) => quickScores(board), stop: () => {} };
}

export async function startEngine(path: string, depth: number): Promise<Searcher> {
  const engine = new UciEngine(path);
  try {
    await engine.start();
  } catch (error) {
    engine.stop();
    throw error;
  }
  return {
    name: `${engine.name} at depth ${depth}`,
    score: (board) => engine.scoreEveryMove(board, depth),
    stop: () => engine.stop(),
  };
}
