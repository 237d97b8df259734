/** Stage 1: one simulator from many players' records. */

import { type Example, trainingBatch } from "../../../../../core/domains/chess/model/batch.ts";
import { Book, NO_HISTORY, POOL_CUES } from "../../../../../core/domains/chess/model/book.ts";
import { encodePooled, type PooledSimulator } from "../../../../../core/domains/chess/model/files.ts";
import { initialWeights, moveScorer } from "../../../../../core/domains/chess/model/network.ts";
import { impersonal, partlyHidden, questionOf } from "../../../../../core/domains/chess/model/questions.ts";
import type { Question } from "../../../../../core/domains/chess/model/situation.ts";
import type { ChessRecord } from "../../../../../core/domains/chess/problem.ts";
import type { ChessRecipe } from "../../../../../core/domains/chess/recipe.ts";
import type { Trained, TrainPooledInput } from "../../../../../core/jobs/training.ts";
import { Random } from "../../../../../core/random.ts";
import { targetOf } from "../../../../../core/records.ts";
import { trainStageOne } from "../../../engine/stages.ts";
import type { JobContext } from "../../../job-context.ts";
import { answerQuestions } from "../compact-simulator.ts";
import { playerHistories, readPool } from "./pool-records.ts";

export async function trainPooled(input: TrainPooledInput<ChessRecipe>, context: JobContext): Promise<Trained> {
  const { variant, recipe, seed } = input;
  const { training, validation } = await readPool(input, context);
  const histories = variant === "pooled" ? await playerHistories(training, context) : undefined;
  const ask = (record: ChessRecord): Question =>
    questionOf(record, histories?.get(record.problem.player) ?? NO_HISTORY);
  const weights = initialWeights(recipe, new Random(seed, "pooled weights"));
  const simulator: PooledSimulator = { variant, weights, book: Book.of(POOL_CUES, training.single) };

  const random = new Random(seed, "pooled examples");
  const sampling = { candidates: recipe.candidates, wordDropout: recipe.wordDropout, random };
  const exampleOf = (record: ChessRecord): Example => ({
    question: variant === "naive" ? impersonal(ask(record)) : partlyHidden(ask(record), random),
    target: targetOf(record),
  });
  return trainStageOne<ChessRecord>(
    {
      model: moveScorer(weights),
      training,
      validation,
      batchOf: (draw, length) =>
        trainingBatch(
          Array.from({ length }, () => exampleOf(draw())),
          simulator.book,
          sampling,
        ),
      async hitRate(records, pause) {
        const answers = await answerQuestions(simulator, undefined, records.map(ask), pause);
        return records.filter((record, index) => targetOf(record) === answers[index]).length / records.length;
      },
      encode: () => encodePooled(simulator),
    },
    recipe,
    random,
    context,
  );
}
