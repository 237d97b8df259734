/** Stage 1: one simulator from many players' records. */

import { Book, NO_HISTORY, POOL_CUES } from "../../../../../core/domains/chess/model/book.ts";
import { encodePooled, type PooledSimulator } from "../../../../../core/domains/chess/model/files.ts";
import { initialWeights, moveScorer } from "../../../../../core/domains/chess/model/network.ts";
import { impersonal, mixture, partlyHidden, questionOf } from "../../../../../core/domains/chess/model/questions.ts";
import type { Question } from "../../../../../core/domains/chess/model/situation.ts";
import type { ChessRecord } from "../../../../../core/domains/chess/problem.ts";
import type { ChessRecipe } from "../../../../../core/domains/chess/recipe.ts";
import type { Trained, TrainPooledInput } from "../../../../../core/jobs/training.ts";
import { rateShare } from "../../../../../core/network/adam.ts";
import { countParameters } from "../../../../../core/network/tensor.ts";
import { Random } from "../../../../../core/random.ts";
import { targetOf } from "../../../../../core/records.ts";
import type { JobContext } from "../../../job-context.ts";
import { answerQuestions } from "../compact-simulator.ts";
import { playerHistories, readPool } from "./pool-records.ts";
import { runTraining } from "./training-loop.ts";

const LOSS_POINTS = 200;
const VALIDATION_POINTS = 10;
/** Spaces the validations of a short run, which they would otherwise outlast. */
const MIN_EXAMPLES_BETWEEN_VALIDATIONS = 40_000;
/** A small pool gets smaller batches than the recipe's, so that it still has about this many steps. */
const ENOUGH_STEPS = 400;

export async function trainPooled(input: TrainPooledInput<ChessRecipe>, context: JobContext): Promise<Trained> {
  const { variant, recipe, seed } = input;
  const { training, validation } = await readPool(input, context);
  const histories = variant === "pooled" ? await playerHistories(training, context) : undefined;
  const ask = (record: ChessRecord): Question =>
    questionOf(record, histories?.get(record.problem.player) ?? NO_HISTORY);
  const weights = initialWeights(recipe, new Random(seed, "pooled weights"));
  const simulator: PooledSimulator = { variant, weights, book: Book.of(POOL_CUES, training.single) };

  const random = new Random(seed, "pooled examples");
  const records = mixture(training, recipe.guidedShare, random);
  const examples = Math.min(records.epoch * recipe.pooledEpochs, recipe.pooledMaxExamples);
  const batchSize = Math.min(recipe.pooledBatchSize, Math.ceil(examples / ENOUGH_STEPS));
  const steps = Math.ceil(examples / batchSize);
  const report = (step: number): Promise<void> => context.progress(step / steps, "Training");
  context.log(
    `Training for ${steps} steps of ${batchSize} on ${training.single.length} single-turn and ${training.guided.length} ` +
      `guided records. Held out for validation: ${validation.single.length} and ${validation.guided.length}.`,
  );

  const validate = async (curve: string, heldOut: ChessRecord[], step: number): Promise<void> => {
    if (heldOut.length === 0) return;
    const answers = await answerQuestions(simulator, undefined, heldOut.map(ask), () => report(step));
    const share = heldOut.filter((record, index) => answers[index] === targetOf(record)).length / heldOut.length;
    context.measure(curve, step, share);
    if (step === steps) context.log(`Final ${curve}: ${share.toFixed(3)}.`);
  };
  const lossInterval = Math.ceil(steps / LOSS_POINTS);
  const validationInterval = Math.ceil(
    Math.max(steps / VALIDATION_POINTS, MIN_EXAMPLES_BETWEEN_VALIDATIONS / batchSize),
  );
  let recentLoss = 0;

  const model = moveScorer(weights);
  const loss = await runTraining(model, {
    trained: Object.keys(model.variables),
    learningRate: recipe.pooledLearningRate,
    tableLearningRate: recipe.embeddingLearningRate,
    weightDecay: recipe.weightDecay,
    steps,
    batchSize,
    sampling: { candidates: recipe.candidates, wordDropout: recipe.wordDropout, random },
    poolBook: simulator.book,
    nextExample() {
      const record = records.next();
      const question = variant === "naive" ? impersonal(ask(record)) : partlyHidden(ask(record), random);
      return { question, target: targetOf(record) };
    },
    async afterStep(step, stepLoss) {
      recentLoss += stepLoss / lossInterval;
      if (step % lossInterval === 0) {
        context.measure("loss", step, recentLoss);
        context.measure("learning rate", step, recipe.pooledLearningRate * rateShare(step, steps));
        recentLoss = 0;
      }
      if (step % validationInterval === 0 || step === steps) {
        await validate("validation fidelity", validation.single, step);
        await validate("validation responsiveness", validation.guided, step);
      }
      await report(step);
    },
  });

  return {
    weights: await context.write(encodePooled(simulator)),
    parameters: countParameters(weights.matrices) + countParameters(weights.tables),
    records: training.single.length + training.guided.length,
    steps,
    loss,
  };
}
