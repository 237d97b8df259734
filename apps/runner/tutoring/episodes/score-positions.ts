/** The first job of a tutor training: turns a dataset's mistakes into episodes. */
import { availableParallelism } from "node:os";
import { InputError } from "../../../../core/input-error.ts";
import type { EpisodeSet, ScorePositionsInput } from "../../../../core/jobs/tutoring.ts";
import type { Episode } from "../../../../core/tutoring/episode.ts";
import { findEngine } from "../../domains/chess/uci-engine.ts";
import type { JobContext } from "../../job-context.ts";
import { writeJsonLines } from "../../json-lines.ts";
import { type Candidate, candidatesIn } from "./candidates.ts";
import { type Choice, type Chosen, chooseEpisodes, toEpisode } from "./choose-episodes.ts";
import { PositionScorer } from "./position-scorer.ts";
import { startBuiltInSearch, startEngine } from "./searchers.ts";

const VALIDATE_ONE_IN = 20;
const NO_ENGINE_NOTE =
  "No chess engine was found, so a small built-in search scored the moves. It sees hanging pieces and mates in one, " +
  "and misjudges anything deeper, so the rewards are rough. Install Stockfish where the jobs run, or set " +
  "STUDENTSIM_ENGINE to a UCI engine's path, and train again.";

interface Demand {
  /** Whose mistakes, as a message names them. */
  place: string;
  count: number;
  least: number;
}

export async function scorePositions(input: ScorePositionsInput, context: JobContext): Promise<EpisodeSet> {
  const { trainPositions, heldOutPositions, leastLoss, engineDepth } = input.settings;
  if (trainPositions < 2) throw new InputError("trainPositions must be at least 2: one to train and one to validate");
  await context.progress(0, "Reading the mistakes");
  const { byStudent, tested } = await testCandidates(input, context);

  const enginePath = input.isSynthetic ? undefined : findEngine();
  const notes = enginePath || input.isSynthetic ? [] : [NO_ENGINE_NOTE];
  const scorer = await (enginePath
    ? PositionScorer.open(context.engineScores, () => startEngine(enginePath, engineDepth), availableParallelism())
    : PositionScorer.open(context.engineScores, startBuiltInSearch, 1));

  let demanded = 0;
  const choose = async (lists: Parameters<typeof chooseEpisodes>[0], demand: Demand): Promise<Chosen[]> => {
    const { place, count } = demand;
    const choice = await chooseEpisodes(lists, { count, leastLoss }, scorer, (fraction) =>
      context.progress((demanded + fraction * count) / (trainPositions + heldOutPositions), `Scoring ${place}`),
    );
    demanded += count;
    notes.push(...review(choice, demand, leastLoss));
    context.log(`Kept ${choice.chosen.length} mistakes from ${place}. ${choice.harmless} more lose too little.`);
    return choice.chosen;
  };
  try {
    const heldOut = await choose(
      byStudent.map((candidates) => candidates.values()),
      { place: "the students' test games", count: heldOutPositions, least: 1 },
    );
    const pool = await choose([poolCandidates(input, context, tested)], {
      place: "the pool",
      count: trainPositions,
      least: 2,
    });
    // By place in the order, so that a larger count moves no position from one file to the other.
    const validates = (_chosen: Chosen, index: number): boolean => index % VALIDATE_ONE_IN === 0;
    return {
      train: await store(
        context,
        pool.filter((chosen, index) => !validates(chosen, index)),
      ),
      validation: await store(context, pool.filter(validates)),
      heldOut: await store(context, heldOut),
      scoredBy: scorer.name,
      searched: scorer.searched,
      cached: scorer.cached,
      notes,
    };
  } finally {
    scorer.close();
  }
}

/** A position in which several students went wrong belongs to the first of them. */
async function testCandidates(
  { students }: ScorePositionsInput,
  context: JobContext,
): Promise<{ byStudent: Candidate[][]; tested: Set<string> }> {
  const tested = new Set<string>();
  const byStudent: Candidate[][] = [];
  for (const { id, test } of students) {
    const own: Candidate[] = [];
    for await (const candidate of candidatesIn(context, test, id)) {
      if (!tested.has(candidate.id)) own.push(candidate);
      tested.add(candidate.id);
    }
    byStudent.push(own);
  }
  return { byStudent, tested };
}

async function* poolCandidates(
  { pool }: ScorePositionsInput,
  context: JobContext,
  tested: Set<string>,
): AsyncGenerator<Candidate> {
  for await (const candidate of candidatesIn(context, pool, null)) if (!tested.has(candidate.id)) yield candidate;
}

/** Refuses a choice that is too small to use, and otherwise says what it lacks. */
function review({ chosen, harmless, illegal }: Choice, { place, count, least }: Demand, leastLoss: number): string[] {
  const legal = chosen.length + harmless;
  if (legal === 0) {
    throw new InputError(
      `There are no usable guided records in ${place}, so there are no mistakes to tutor. ` +
        "Import games whose mistakes are annotated, or import again with an engine installed",
    );
  }
  const yieldOf = `Of ${legal} mistakes in ${place}, ${chosen.length} lost at least ${leastLoss} centipawns`;
  if (chosen.length < least) {
    throw new InputError(`${yieldOf}, and a training needs ${least}. Lower leastLoss, or import more games`);
  }
  return [
    ...(chosen.length < count ? [`${yieldOf}. The recipe asks for up to ${count}.`] : []),
    ...(illegal > 0 ? [`Mistakes in ${place} that were left out for an illegal position or move: ${illegal}.`] : []),
  ];
}

async function store(context: JobContext, chosen: Chosen[]): Promise<EpisodeSet["train"]> {
  function* episodes(): Generator<Episode> {
    for (const one of chosen) yield toEpisode(one);
  }
  return { file: (await writeJsonLines(context, episodes())).file, count: chosen.length };
}
