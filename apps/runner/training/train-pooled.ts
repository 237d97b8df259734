/** Stage 1: one simulator from many players' records. */
import { Book, NO_HISTORY, POOL_CUES, STUDENT_CUES } from "../../../core/domains/chess/model/book.ts";
import { encodePooled, type PooledSimulator } from "../../../core/domains/chess/model/files.ts";
import { initialWeights, moveScorer } from "../../../core/domains/chess/model/network.ts";
import {
  impersonal,
  mixture,
  partlyHidden,
  questionOf,
  type RecordsByKind,
} from "../../../core/domains/chess/model/questions.ts";
import type { ChessRecord } from "../../../core/domains/chess/problem.ts";
import { InputError } from "../../../core/input-error.ts";
import type { Trained, TrainPooledInput } from "../../../core/jobs/training.ts";
import { rateShare } from "../../../core/network/adam.ts";
import { countParameters } from "../../../core/network/tensor.ts";
import { Random } from "../../../core/random.ts";
import { targetOf } from "../../../core/records.ts";
import { matchesTarget } from "../../../core/scoring.ts";
import { answerQuestions } from "../evaluation/compact-simulator.ts";
import type { JobContext } from "../job-context.ts";
import { streamJsonLines } from "../json-lines.ts";
import { runTraining } from "./training-loop.ts";

/** Every so many games are kept out of training for the validation curves, until there are enough records. */
const VALIDATION_GAME_INTERVAL = 25;
const VALIDATION_RECORDS = { single: 3000, guided: 600 };
const VALIDATION_POINTS = 10;
/** Spaces the validations of a short run, which they would otherwise outlast. */
const MIN_EXAMPLES_BETWEEN_VALIDATIONS = 40_000;
const LOSS_POINTS = 200;
/** The share of the progress bar that reading the pool takes. */
const READING_SHARE = 0.03;

async function readPool(
  input: TrainPooledInput,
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
        isHeldOut.set(game, isDue && validation[record.kind].length < VALIDATION_RECORDS[record.kind]);
      }
      const part = isHeldOut.get(game) ? validation : training;
      if (record.kind === "single") part.single.push(record);
      else part.guided.push(record);
    }
    await context.progress(0, "Reading the pool");
  }
  if (training.single.length + training.guided.length === 0)
    throw new InputError("The pool has no records to train on");
  return { training, validation };
}

/** A book for each player of the pool. From these, stage 1 learns what a student's own book is worth. */
async function playerHistories({ single }: RecordsByKind, context: JobContext): Promise<Map<number | undefined, Book>> {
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
    await context.progress((READING_SHARE * histories.size) / byPlayer.size, "Making opening books");
  }
  return histories;
}

export async function trainPooled(input: TrainPooledInput, context: JobContext): Promise<Trained> {
  const { variant, recipe, seed } = input;
  const { training, validation } = await readPool(input, context);
  const histories = variant === "pooled" ? await playerHistories(training, context) : undefined;
  const ask = (record: ChessRecord) => questionOf(record, histories?.get(record.problem.player) ?? NO_HISTORY);
  const weights = initialWeights(recipe, new Random(seed, "pooled weights"));
  const simulator: PooledSimulator = { variant, weights, book: Book.of(POOL_CUES, training.single) };

  const random = new Random(seed, "pooled examples");
  const records = mixture(training, recipe.guidedShare, random);
  const batchSize = recipe.pooledBatchSize;
  const steps = Math.ceil(Math.min(records.epoch * recipe.pooledEpochs, recipe.pooledMaxExamples) / batchSize);
  const report = (step: number): Promise<void> =>
    context.progress(READING_SHARE + ((1 - READING_SHARE) * step) / steps, "Training");
  context.log(
    `Training for ${steps} steps of ${batchSize} on ${training.single.length} single-turn and ${training.guided.length} ` +
      `guided records. Held out for validation: ${validation.single.length} and ${validation.guided.length}.`,
  );

  const validate = async (curve: string, heldOut: ChessRecord[], step: number): Promise<void> => {
    if (heldOut.length === 0) return;
    const answers = await answerQuestions(simulator, undefined, heldOut.map(ask), () => report(step));
    const share = heldOut.filter((record, index) => matchesTarget(record, answers[index])).length / heldOut.length;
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
