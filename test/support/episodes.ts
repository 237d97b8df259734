import type { JobContext } from "../../apps/runner/job-context.ts";
import { writeJsonLines } from "../../apps/runner/json-lines.ts";
import { parseFen } from "../../core/chess/fen.ts";
import { quickScores } from "../../core/chess/quick-search.ts";
import type { EpisodeSet } from "../../core/jobs/tutoring.ts";
import { Random } from "../../core/random.ts";
import type { Episode } from "../../core/tutoring/episode.ts";
import { lossOf, positionOf } from "../../core/tutoring/mistakes.ts";
import { syntheticMistakes } from "../../seeds/demo-cohort.ts";

const LEAST_LOSS = 100;

/** Synthetic mistakes of the pool, each in a position of its own, that lose a pawn or more by the built-in search. */
export function syntheticEpisodes(count: number, seed: number): Episode[] {
  const random = new Random(seed, "synthetic episodes");
  const episodes = new Map<string, Episode>();
  while (episodes.size < count) {
    const [{ fen, wrongMove }] = syntheticMistakes(1, random.uint32());
    const board = parseFen(fen);
    const game = episodes.size;
    const problem = { fen, ply: board.ply, lastMoves: [], rating: 1500, game };
    const episode = { id: `${seed}.${game}`, problem, wrongMove, centipawns: quickScores(board), studentId: null };
    if (lossOf(episode) >= LEAST_LOSS && !episodes.has(positionOf(fen))) episodes.set(positionOf(fen), episode);
  }
  return [...episodes.values()];
}

export async function storeEpisodes(
  context: JobContext,
  { train, validation, heldOut }: Record<"train" | "validation" | "heldOut", Episode[]>,
): Promise<EpisodeSet> {
  const store = async (episodes: Episode[]): Promise<EpisodeSet["train"]> => ({
    file: (await writeJsonLines(context, episodes)).file,
    count: episodes.length,
  });
  return {
    train: await store(train),
    validation: await store(validation),
    heldOut: await store(heldOut),
    scoredBy: "the built-in search",
    searched: train.length + validation.length + heldOut.length,
    cached: 0,
    notes: [],
  };
}
