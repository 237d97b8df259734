import {
  type CachedScores,
  type ScoreCache,
  scoreLookupSchema,
  scoreRecordSchema,
} from "../../core/tutoring/score-cache.ts";

/** Stands in for the server's table of engine scores, and refuses what its routes would. */
export class MemoryScoreCache implements ScoreCache {
  readonly scores: CachedScores = {};

  async lookUp(hashes: string[]): Promise<CachedScores> {
    const known = scoreLookupSchema.parse({ hashes }).hashes.filter((hash) => hash in this.scores);
    return Object.fromEntries(known.map((hash) => [hash, this.scores[hash]]));
  }

  async record(scores: CachedScores): Promise<void> {
    for (const [hash, centipawns] of Object.entries(scoreRecordSchema.parse({ scores }).scores)) {
      this.scores[hash] ??= centipawns;
    }
  }
}
