/** The pool as stage 1 needs it: split for validation, and with each player's book. */

import { Book, STUDENT_CUES } from "../../../../../core/domains/chess/model/book.ts";
import type { RecordsByKind } from "../../../../../core/domains/chess/model/questions.ts";
import type { ChessRecord } from "../../../../../core/domains/chess/problem.ts";
import type { ChessRecipe } from "../../../../../core/domains/chess/recipe.ts";
import { InputError } from "../../../../../core/input-error.ts";
import type { TrainPooledInput } from "../../../../../core/jobs/training.ts";
import type { JobContext } from "../../../job-context.ts";
import { streamJsonLines } from "../../../json-lines.ts";

/** Every so many games are kept out of training for the validation curves, until there are enough moves. */
const VALIDATION_GAME_INTERVAL = 25;
const VALIDATION_MOVES = 3000;

export async function readPool(
  input: TrainPooledInput<ChessRecipe>,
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
  return { training, validation };
}

/** A book for each player of the pool. From these, stage 1 learns what a student's own book is worth. */
export async function playerHistories(
  { single }: RecordsByKind,
  context: JobContext,
): Promise<Map<number | undefined, Book>> {
  const byPlayer = new Map<number, RecordsByKind["single"]>();
  for (const record of single) {
    const { player } = record.problem;
    if (player === undefined) continue;
    const earlier = byPlayer.get(player);
    if (earlier) earlier.push(record);
    else byPlayer.set(player, [record]);
  }
  const histories = new Map<number | undefined, Book>();
  for (const [player, records] of byPlayer) {
    histories.set(player, Book.of(STUDENT_CUES, records));
    await context.progress(0, "Making opening books");
  }
  return histories;
}
