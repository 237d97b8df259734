/** The pool as stage 1 needs it: split for validation, and with each player's book. */

import { groupBy } from "../../../../../core/collections.ts";
import { Book, STUDENT_CUES } from "../../../../../core/domains/chess/model/book.ts";
import type { RecordsByKind } from "../../../../../core/domains/chess/model/questions.ts";
import type { ChessRecord } from "../../../../../core/domains/chess/problem.ts";
import type { ChessRecipe } from "../../../../../core/domains/chess/recipe.ts";
import { InputError } from "../../../../../core/input-error.ts";
import type { TrainPooledInput } from "../../../../../core/jobs/training.ts";
import type { StageOneSettings } from "../../../../../core/network/recipe.ts";
import type { Random } from "../../../../../core/random.ts";
import type { JobContext } from "../../../job-context.ts";
import { streamJsonLines } from "../../../json-lines.ts";

/** Every so many games are kept out of training for the validation curves, until there are enough moves. */
const VALIDATION_GAME_INTERVAL = 25;
const VALIDATION_MOVES = 3000;
/** The most of the pool that is kept back for learning to use priors. */
const MOST_SET_ASIDE = 0.2;

function filtered({ single, guided }: RecordsByKind, keeps: (record: ChessRecord) => boolean): RecordsByKind {
  return { single: single.filter(keeps), guided: guided.filter(keeps) };
}

const byPlayer = ({ single }: RecordsByKind): Map<number | undefined, RecordsByKind["single"]> =>
  groupBy(single, ({ problem }) => problem.player);

function ofBusiestPlayers(records: RecordsByKind, count: number): RecordsByKind {
  const players = [...byPlayer(records)];
  if (players.length <= count) return records;
  const busiest = players.sort((one, other) => other[1].length - one[1].length).slice(0, count);
  const kept = new Set(busiest.map(([player]) => player));
  return filtered(records, ({ problem }) => kept.has(problem.player));
}

export async function readPool(
  input: TrainPooledInput<StageOneSettings<ChessRecipe>>,
  context: JobContext,
): Promise<Record<"training" | "validation", RecordsByKind>> {
  const training: RecordsByKind = { single: [], guided: [] };
  const validation: RecordsByKind = { single: [], guided: [] };
  const isHeldOut = new Map<number, boolean>();
  for await (const records of streamJsonLines<ChessRecord>(context, input.pool)) {
    for (const record of records) {
      if (record.kind === "guided" && input.variant === "naive") continue;
      const { game } = record.problem;
      if (!isHeldOut.has(game)) {
        const isDue = (isHeldOut.size + 1) % VALIDATION_GAME_INTERVAL === 0;
        isHeldOut.set(game, isDue && validation.single.length < VALIDATION_MOVES);
      }
      const part = isHeldOut.get(game) ? validation : training;
      if (record.kind === "single") part.single.push(record);
      else part.guided.push(record);
    }
    await context.progress(0, "Reading the pool");
  }
  if (training.single.length + training.guided.length === 0) {
    throw new InputError("The pool has no records to train on");
  }
  return { training: ofBusiestPlayers(training, input.recipe.poolPlayers), validation };
}

/** Random whole games that make about `priorExamples` examples, and the rest. */
export function setAside(
  records: RecordsByKind,
  { priorExamples = 0, guidedShare = 0 }: StageOneSettings<ChessRecipe>,
  random: Random,
): Record<"aside" | "rest", RecordsByKind> {
  const games = random.shuffle([...new Set(records.single.map(({ problem }) => problem.game))]);
  if (games.length < 2) throw new InputError("To learn from priors, the pool needs moves from two games at least");
  const share = Math.min(MOST_SET_ASIDE, (priorExamples * (1 - guidedShare)) / records.single.length);
  const chosen = new Set(games.slice(0, Math.ceil(games.length * share)));
  return {
    aside: filtered(records, ({ problem }) => chosen.has(problem.game)),
    rest: filtered(records, ({ problem }) => !chosen.has(problem.game)),
  };
}

/** A book for each player of the pool. From these, stage 1 learns what a student's own book is worth. */
export async function playerHistories(
  pool: RecordsByKind,
  context: JobContext,
): Promise<Map<number | undefined, Book>> {
  const histories = new Map<number | undefined, Book>();
  for (const [player, records] of byPlayer(pool)) {
    if (player === undefined) continue;
    histories.set(player, Book.of(STUDENT_CUES, records));
    await context.progress(0, "Making opening books");
  }
  return histories;
}
