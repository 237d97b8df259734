/** What a runner and the server say to each other about engine scores. No position is ever sent. */
import { z } from "zod";
import { MAX_MOVES } from "../chess/legal-moves.ts";

/** The most positions in one message. */
export const SCORES_PER_MESSAGE = 256;

/** SHA-256 of the engine's name, the depth and the position. */
const hashSchema = z.hash("sha256");

export const scoreLookupSchema = z.object({ hashes: z.array(hashSchema).max(SCORES_PER_MESSAGE) });

export const scoreRecordSchema = z.object({
  scores: z
    .record(hashSchema, z.array(z.int32()).min(1).max(MAX_MOVES))
    .refine((scores) => Object.keys(scores).length <= SCORES_PER_MESSAGE, `At most ${SCORES_PER_MESSAGE} positions`),
});

/** By hash: centipawns for each legal move, in the alphabetical order of their UCI notation. */
export type CachedScores = Record<string, number[]>;

export interface ScoreCache {
  lookUp(hashes: string[]): Promise<CachedScores>;
  /** Scores that are there already stay as they are. */
  record(scores: CachedScores): Promise<void>;
}
