/** Scores candidates until enough of them have proved to be mistakes. */
import type { Episode } from "../../../../core/tutoring/episode.ts";
import { lossOf } from "../../../../core/tutoring/mistakes.ts";
import { SCORES_PER_MESSAGE } from "../../../../core/tutoring/score-cache.ts";
import { type Candidate, playable } from "./candidates.ts";
import { byMove, type PositionScorer } from "./position-scorer.ts";

/** An episode in a fraction of the memory. */
export interface Chosen {
  candidate: Candidate;
  scores: number[];
}

export interface Choice {
  /** In turns: each source's first, then each one's second, and so on. */
  chosen: Chosen[];
  /** Candidates that lost too little, and those that could not be played. */
  harmless: number;
  illegal: number;
}

interface Source {
  candidates: AsyncIterator<Candidate> | Iterator<Candidate>;
  /** Candidates that are chosen or being scored. */
  share: number;
  chosen: Chosen[];
}

export function toEpisode({ candidate, scores }: Chosen): Episode {
  return { ...candidate, centipawns: byMove(candidate.problem.fen, scores) };
}

/** Every source gets an equal part, as far as its mistakes go. No position is scored in vain after the count is met. */
export async function chooseEpisodes(
  candidateLists: Source["candidates"][],
  { count, leastLoss }: { count: number; leastLoss: number },
  scorer: PositionScorer,
  progress: (fraction: number) => Promise<void>,
): Promise<Choice> {
  const sources: Source[] = candidateLists.map((candidates) => ({ candidates, share: 0, chosen: [] }));
  const open = new Set(sources);
  let [found, harmless, illegal] = [0, 0, 0];
  while (found < count && open.size > 0) {
    const batch: { source: Source; candidate: Candidate }[] = [];
    while (batch.length < Math.min(count - found, SCORES_PER_MESSAGE) && open.size > 0) {
      const source = [...open].reduce((least, other) => (other.share < least.share ? other : least));
      const next = await source.candidates.next();
      const candidate = next.done ? null : playable(next.value);
      if (candidate) {
        source.share++;
        batch.push({ source, candidate });
      } else if (next.done) open.delete(source);
      else illegal++;
    }
    const tick = (): Promise<void> => progress(found / count);
    const fens = batch.map(({ candidate }) => candidate.problem.fen);
    for (const [index, scores] of (await scorer.score(fens, tick)).entries()) {
      const { source, candidate } = batch[index];
      if (lossOf(toEpisode({ candidate, scores })) >= leastLoss) {
        source.chosen.push({ candidate, scores });
        found++;
      } else {
        source.share--;
        harmless++;
      }
    }
    await tick();
  }
  const turns = sources.flatMap(({ chosen }) => chosen.map((episode, turn) => ({ episode, turn })));
  return { chosen: turns.sort((one, other) => one.turn - other.turn).map(({ episode }) => episode), harmless, illegal };
}
