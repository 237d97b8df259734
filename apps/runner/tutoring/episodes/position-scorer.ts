/** Scores positions from the cache where it can, and otherwise with several searchers at once. */
import { createHash } from "node:crypto";
import type { Board } from "../../../../core/chess/board.ts";
import { parseFen, toFen } from "../../../../core/chess/fen.ts";
import { legalMoves } from "../../../../core/chess/legal-moves.ts";
import { toUci } from "../../../../core/chess/move.ts";
import type { CachedScores, ScoreCache } from "../../../../core/tutoring/score-cache.ts";
import type { Searcher } from "./searchers.ts";

/** How much finished work a killed job can lose. */
const SAVE_EVERY_MS = 2000;

/** Gives the scores of `PositionScorer` their moves. */
export function byMove(fen: string, scores: number[]): Record<string, number> {
  return Object.fromEntries(sortedMoves(parseFen(fen)).map((move, index) => [move, scores[index]]));
}

function sortedMoves(board: Board): string[] {
  return legalMoves(board).map(toUci).sort();
}

/** The same position then has the same scores, whenever in a game it arose. */
function withoutCounters(fen: string): Board {
  const board = parseFen(fen);
  board.halfmoveClock = 0;
  board.ply = board.turn;
  return board;
}

export class PositionScorer {
  searched = 0;
  cached = 0;
  private unsaved: CachedScores = {};
  private savedAt = Date.now();

  private constructor(
    private readonly cache: ScoreCache,
    private readonly startSearcher: () => Promise<Searcher>,
    private readonly maxSearchers: number,
    private readonly searchers: Searcher[],
  ) {}

  /** Searchers past the first start when there is work for them. */
  static async open(
    cache: ScoreCache,
    startSearcher: () => Promise<Searcher>,
    maxSearchers: number,
  ): Promise<PositionScorer> {
    return new PositionScorer(cache, startSearcher, maxSearchers, [await startSearcher()]);
  }

  get name(): string {
    return this.searchers[0].name;
  }

  /** For up to `SCORES_PER_MESSAGE` positions, each one's scores in the cache's order. Awaits `tick` as it goes. */
  async score(fens: string[], tick: () => Promise<void>): Promise<number[][]> {
    const boards = fens.map(withoutCounters);
    const hashes = boards.map((board) =>
      createHash("sha256")
        .update(`${this.name}\n${toFen(board)}`)
        .digest("hex"),
    );
    const known = await this.cache.lookUp(hashes);
    const waiting = [...hashes.keys()].filter((index) => !known[hashes[index]]);
    this.cached += fens.length - waiting.length;

    const work = async (seat: number): Promise<void> => {
      this.searchers[seat] ??= await this.startSearcher();
      for (let index = waiting.shift(); index !== undefined; index = waiting.shift()) {
        const centipawns = await this.searchers[seat].score(boards[index]);
        known[hashes[index]] = sortedMoves(boards[index]).map((move) => centipawns[move]);
        this.unsaved[hashes[index]] = known[hashes[index]];
        this.searched++;
        if (Date.now() - this.savedAt >= SAVE_EVERY_MS) await this.save();
        await tick();
      }
    };
    // After a failure the others finish the position that they are on, and all that was found is kept.
    const failures: unknown[] = [];
    const giveUp = (error: unknown): void => {
      failures.push(error);
      waiting.length = 0;
    };
    const seats = Math.min(this.maxSearchers, waiting.length);
    await Promise.all(Array.from({ length: seats }, (_, seat) => work(seat).catch(giveUp)));
    await this.save();
    if (failures.length > 0) throw failures[0];
    return hashes.map((hash) => known[hash]);
  }

  close(): void {
    for (const searcher of this.searchers) searcher?.stop();
  }

  private async save(): Promise<void> {
    const scores = this.unsaved;
    [this.unsaved, this.savedAt] = [{}, Date.now()];
    if (Object.keys(scores).length > 0) await this.cache.record(scores);
  }
}
