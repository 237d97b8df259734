/** Stage 2: for each student, a low-rank adapter on the frozen pooled simulator, and a book of their own games. */

import { buffer } from "node:stream/consumers";
import { type Example, trainingBatch } from "../../../../../core/domains/chess/model/batch.ts";
import { Book, STUDENT_CUES } from "../../../../../core/domains/chess/model/book.ts";
import { decodePooled, encodeAdapter } from "../../../../../core/domains/chess/model/files.ts";
import { initialAdapter, moveScorer } from "../../../../../core/domains/chess/model/network.ts";
import { byKind, questionOf, sometimesUnguided } from "../../../../../core/domains/chess/model/questions.ts";
import type { ChessRecord } from "../../../../../core/domains/chess/problem.ts";
import type { ChessRecipe } from "../../../../../core/domains/chess/recipe.ts";
import type { TrainStudentsInput, TrainStudentsResult } from "../../../../../core/jobs/training.ts";
import { targetOf } from "../../../../../core/records.ts";
import { Priors } from "../../../../../runtime/priors.ts";
import { trainStageTwo } from "../../../engine/stages.ts";
import type { JobContext } from "../../../job-context.ts";

/** The last so many single-turn records, with the guided ones among them. Records are stored oldest first. */
function latest(records: ChessRecord[], moves: number): ChessRecord[] {
  const places = [...records.keys()].filter((place) => records[place].kind === "single");
  return places.length > moves ? records.slice(places.at(-moves)) : records;
}

export async function trainStudents(
  input: TrainStudentsInput<ChessRecipe>,
  context: JobContext,
): Promise<TrainStudentsResult> {
  const { recipe } = input;
  const pooled = decodePooled(await buffer(context.read(input.pooled)));
  const priors = await Priors.open(pooled.priors);
  return trainStageTwo(
    input,
    async (all: ChessRecord[], random, pause) => {
      const records = latest(all, recipe.studentRecords);
      const training = byKind(records);
      const history = Book.of(STUDENT_CUES, training.single);
      const advice = await priors.advise(
        records.map(({ problem }) => problem),
        pause,
      );
      const factors = initialAdapter(pooled.weights, recipe.adapterRank, random);
      const sampling = { candidates: recipe.candidates, wordDropout: recipe.wordDropout, random };
      const exampleOf = (record: ChessRecord): Example => ({
        question: sometimesUnguided({ ...questionOf(record, history), prior: advice.get(record.problem) }, random),
        target: targetOf(record),
      });
      return {
        model: moveScorer(pooled.weights, factors),
        factors,
        training,
        records: records.length,
        batchOf: (draw: () => ChessRecord, length: number) =>
          trainingBatch(Array.from({ length }, draw).map(exampleOf), pooled.book, sampling),
        encode: () => encodeAdapter({ factors, history }),
      };
    },
    context,
  ).finally(() => priors.close());
}
