/** Stage 2: for each student, a low-rank adapter on the frozen pooled simulator, and a book of their own games. */

import { buffer } from "node:stream/consumers";
import { Book, STUDENT_CUES } from "../../../../../core/domains/chess/model/book.ts";
import { decodePooled, encodeAdapter } from "../../../../../core/domains/chess/model/files.ts";
import { initialAdapter, moveScorer } from "../../../../../core/domains/chess/model/network.ts";
import { byKind, mixture, questionOf, sometimesUnguided } from "../../../../../core/domains/chess/model/questions.ts";
import type { ChessRecord } from "../../../../../core/domains/chess/problem.ts";
import type { ChessRecipe } from "../../../../../core/domains/chess/recipe.ts";
import type { TrainStudentsInput, TrainStudentsResult } from "../../../../../core/jobs/training.ts";
import { countParameters } from "../../../../../core/network/tensor.ts";
import { Random } from "../../../../../core/random.ts";
import { targetOf } from "../../../../../core/records.ts";
import type { JobContext } from "../../../job-context.ts";
import { readJsonLines } from "../../../json-lines.ts";
import { runTraining } from "./training-loop.ts";

export async function trainStudents(
  input: TrainStudentsInput<ChessRecipe>,
  context: JobContext,
): Promise<TrainStudentsResult> {
  const { recipe, students } = input;
  const pooled = decodePooled(await buffer(context.read(input.pooled)));
  const adapters: TrainStudentsResult["adapters"] = [];
  for (const [index, student] of students.entries()) {
    const random = new Random(input.seed, `adapter ${index}`);
    const all = await readJsonLines<ChessRecord>(context, student.train);
    const own = byKind(all);
    const history = Book.of(STUDENT_CUES, own.single);
    const records = mixture(own, recipe.guidedShare, random);
    const factors = initialAdapter(pooled.weights, recipe.adapterRank, random);
    const batchSize = recipe.adapterBatchSize;
    const steps = Math.ceil(Math.min(records.epoch * recipe.adapterEpochs, recipe.adapterMaxExamples) / batchSize);
    const phase = `Training student ${index + 1} of ${students.length}`;

    const loss = await runTraining(moveScorer(pooled.weights, factors), {
      trained: Object.keys(factors),
      learningRate: recipe.adapterLearningRate,
      tableLearningRate: 0,
      weightDecay: recipe.weightDecay,
      steps,
      batchSize,
      sampling: { candidates: recipe.candidates, wordDropout: recipe.wordDropout, random },
      poolBook: pooled.book,
      nextExample() {
        const record = records.next();
        return { question: sometimesUnguided(questionOf(record, history), random), target: targetOf(record) };
      },
      afterStep: (step) => context.progress((index + step / steps) / students.length, phase),
    });

    context.measure("final loss by student", index + 1, loss);
    const weights = await context.write(encodeAdapter({ factors, history }));
    const parameters = countParameters(factors);
    adapters.push({ studentId: student.id, weights, parameters, records: all.length, steps, loss });
  }
  context.log(`Trained adapters of rank ${recipe.adapterRank}. Students: ${adapters.length}.`);
  return { adapters };
}
