/** The compact math simulator: both stages of its training, and its answers. */
import { buffer } from "node:stream/consumers";
import { learnerOf } from "../../../../core/domains/math/model/answer-book.ts";
import { batchOf } from "../../../../core/domains/math/model/batch.ts";
import { Evidence } from "../../../../core/domains/math/model/evidence.ts";
import { decodeAdapter, decodePooled, encodeAdapter, encodePooled } from "../../../../core/domains/math/model/files.ts";
import { initialAdapter, initialWeights, optionScorer } from "../../../../core/domains/math/model/network.ts";
import { NO_HISTORY, type Question, questionOf, unguided } from "../../../../core/domains/math/model/questions.ts";
import type { MathProblem, MathRecord } from "../../../../core/domains/math/problem.ts";
import type { MathRecipe } from "../../../../core/domains/math/recipe.ts";
import type { FileRef } from "../../../../core/jobs/protocol.ts";
import type {
  Trained,
  TrainPooledInput,
  TrainStudentsInput,
  TrainStudentsResult,
} from "../../../../core/jobs/training.ts";
import type { Choice } from "../../../../core/network/choice.ts";
import type { Batch, Model } from "../../../../core/network/model.ts";
import type { StageOneSettings } from "../../../../core/network/recipe.ts";
import { Random } from "../../../../core/random.ts";
import { choose } from "../../engine/choose.ts";
import { fitPooled, storePooled, trainStageTwo } from "../../engine/stages.ts";
import { predictWithControls } from "../../evaluation/controls.ts";
import type { Simulate } from "../../evaluation/simulate.ts";
import { type JobContext, partOf } from "../../job-context.ts";
import { isLearnable, readPool } from "./pool-questions.ts";

/** How often training hides the guidance, so that the no-guidance control meets nothing new. */
const HIDDEN_GUIDANCE_SHARE = 0.25;
const ANSWERING_BATCH = 512;
/** Where reading the pool ends, and training begins, on the job's progress bar. */
const READING_END = 0.4;

function trainingBatches(
  { wordDropout = 0 }: StageOneSettings,
  random: Random,
): (draw: () => Question, size: number) => Batch {
  const partlyHidden = (question: Question): Question =>
    question.retryFacts && random.next() < HIDDEN_GUIDANCE_SHARE ? unguided(question) : question;
  return (draw, size) =>
    batchOf(Array.from({ length: size }, draw).map(partlyHidden), () => random.next() >= wordDropout);
}

function answer(
  model: Model,
  questions: Question[],
  afterBatch: (answered: number) => Promise<void>,
): Promise<Choice[]> {
  return choose(model, questions, {
    batchSize: ANSWERING_BATCH,
    // With no options, no key and no answer in the pool, there is nothing to say.
    batchOf: (some) => ({
      batch: batchOf(some),
      candidates: some.map(({ replies }) => (replies.length > 0 ? replies : [""])),
    }),
    afterBatch,
  });
}

export async function trainPooled(input: TrainPooledInput<MathRecipe>, context: JobContext): Promise<Trained> {
  const { recipe, seed } = input;
  const { book, training, validation } = await readPool(input, partOf(context, 0, READING_END));
  const weights = initialWeights(recipe, new Random(seed, "pooled weights"));
  const model = optionScorer(weights);
  const random = new Random(seed, "pooled examples");
  async function hitRate(questions: Question[], pause: () => Promise<void>): Promise<number> {
    const answers = await answer(model, questions, pause);
    return (
      questions.filter(({ replies, target }, index) => replies[target] === answers[index].best).length / answers.length
    );
  }
  const course = {
    model,
    training,
    validation,
    hitRate,
    batchOf: trainingBatches(recipe, random),
  };
  const fitted = await fitPooled(course, recipe, random, partOf(context, READING_END, 1));
  return storePooled(fitted, encodePooled(weights, book), context);
}

export async function trainStudents(
  input: TrainStudentsInput<MathRecipe>,
  context: JobContext,
): Promise<TrainStudentsResult> {
  const { weights, book } = decodePooled(await buffer(context.read(input.pooled)));
  const evidence = new Evidence(book);
  return trainStageTwo(
    input,
    async (records: MathRecord[], random) => {
      const shown = book.historyOf(records);
      const questions = records
        .map((record) => questionOf(evidence, record, { shown, own: book.learners.get(learnerOf(record) ?? "") }))
        .filter(isLearnable);
      const factors = initialAdapter(weights, input.recipe.adapterRank, random);
      return {
        model: optionScorer(weights, factors),
        factors,
        records: records.length,
        training: { single: questions.filter(({ facts }) => facts), guided: questions.filter(({ facts }) => !facts) },
        batchOf: trainingBatches(input.recipe, random),
        encode: () => encodeAdapter(factors, shown),
      };
    },
    context,
  );
}

export async function open(pooled: FileRef, context: JobContext): Promise<Simulate<MathProblem>> {
  const { weights, book } = decodePooled(await buffer(context.read(pooled)));
  const evidence = new Evidence(book);
  return async (examination) => {
    const { adapter: file } = examination.student;
    const adapter = file && decodeAdapter(await buffer(context.read(file)));
    const viewer = { shown: adapter?.history ?? NO_HISTORY, own: undefined };
    return predictWithControls(examination, (asked) => {
      const questions = asked.map(({ record, guidance }) => questionOf(evidence, record, viewer, guidance));
      const model = optionScorer(weights, adapter?.factors);
      return answer(model, questions, (answered) => examination.progress(answered / asked.length));
    });
  };
}
