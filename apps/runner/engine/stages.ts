/** The two stages of training a compact simulator, in any domain. */
import type { Trained, TrainStudentsInput, TrainStudentsResult } from "../../../core/jobs/training.ts";
import { rateShare } from "../../../core/network/adam.ts";
import { type ByKind, mixture } from "../../../core/network/mixture.ts";
import type { Batch, Model } from "../../../core/network/model.ts";
import type { StageOneSettings, TwoStageRecipe } from "../../../core/network/recipe.ts";
import { countParameters, type NamedFloats } from "../../../core/network/tensor.ts";
import { Random } from "../../../core/random.ts";
import type { LearnerRecord } from "../../../core/records.ts";
import type { JobContext } from "../job-context.ts";
import { readJsonLines } from "../json-lines.ts";
import { runTraining } from "./training-loop.ts";

const LOSS_POINTS = 200;
const VALIDATION_POINTS = 5;
/** Spaces the validations of a short run, which they would otherwise outlast. */
const MIN_EXAMPLES_BETWEEN_VALIDATIONS = 40_000;
/** A small pool gets smaller batches than the recipe's, so that it still has about this many steps. */
const ENOUGH_STEPS = 400;

/** What a domain brings to either stage. */
interface Course<Item> {
  model: Model;
  training: ByKind<Item>;
  /** `draw` gives the next record. */
  batchOf(draw: () => Item, size: number): Batch;
}

interface StudentCourse<Item> extends Course<Item> {
  /** The adapter, within the model. */
  factors: NamedFloats;
  /** How many of the student's records it draws on. */
  records: number;
  /** The adapter's file, once it is trained. */
  encode(): Uint8Array;
}

export type Fitted = Omit<Trained, "weights">;

interface PooledCourse<Item> extends Course<Item> {
  validation: ByKind<Item>;
  /** The share of the records that the model, as it is now, answers as their target. */
  hitRate(records: Item[], pause: () => Promise<void>): Promise<number>;
  /** Training on other records that this goes on from, in its curves and its totals. */
  earlier?: Fitted;
}

/** Stage 1. A recipe with no embedding rate leaves the tables as they are. */
export async function fitPooled<Item>(
  course: PooledCourse<Item>,
  recipe: StageOneSettings,
  random: Random,
  context: JobContext,
): Promise<Fitted> {
  const { model, training, validation, earlier = { steps: 0, records: 0 } } = course;
  const measure = (curve: string, step: number, value: number): void =>
    context.measure(curve, earlier.steps + step, value);
  const records = mixture(training, recipe.guidedShare ?? 0, random);
  const examples = Math.min(records.epoch * recipe.pooledEpochs, recipe.pooledMaxExamples);
  const batchSize = Math.min(recipe.pooledBatchSize, Math.ceil(examples / ENOUGH_STEPS));
  const steps = Math.ceil(examples / batchSize);
  const report = (step: number): Promise<void> => context.progress(step / steps, "Training");
  context.log(
    `Training for ${steps} steps of ${batchSize} on ${training.single.length} single-turn and ${training.guided.length} ` +
      `guided records. Held out for validation: ${validation.single.length} and ${validation.guided.length}.`,
  );

  const validate = async (curve: string, heldOut: Item[], step: number): Promise<void> => {
    if (heldOut.length === 0) return;
    const share = await course.hitRate(heldOut, () => report(step));
    measure(curve, step, share);
    if (step === steps) context.log(`Final ${curve}: ${share.toFixed(3)}.`);
  };
  const lossInterval = Math.ceil(steps / LOSS_POINTS);
  const validationInterval = Math.ceil(
    Math.max(steps / VALIDATION_POINTS, MIN_EXAMPLES_BETWEEN_VALIDATIONS / batchSize),
  );
  let recentLoss = 0;

  const loss = await runTraining(model, {
    trained: Object.keys(recipe.embeddingLearningRate > 0 ? model.variables : model.matrices),
    learningRate: recipe.pooledLearningRate,
    tableLearningRate: recipe.embeddingLearningRate,
    weightDecay: recipe.weightDecay,
    steps,
    nextBatch: () => course.batchOf(records.next, batchSize),
    async afterStep(step, stepLoss) {
      recentLoss += stepLoss / lossInterval;
      if (step % lossInterval === 0) {
        measure("loss", step, recentLoss);
        measure("learning rate", step, recipe.pooledLearningRate * rateShare(step, steps));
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
    parameters: countParameters(model.matrices) + countParameters(model.tables),
    records: earlier.records + training.single.length + training.guided.length,
    steps: earlier.steps + steps,
    loss,
  };
}

export async function storePooled(fitted: Fitted, file: Uint8Array, context: JobContext): Promise<Trained> {
  return { weights: await context.write(file), ...fitted };
}

/** `courseFor` is given one student's training records, and awaits `pause` now and then if it takes long. */
export async function trainStageTwo<Problem, Item>(
  { recipe, seed, students }: TrainStudentsInput<TwoStageRecipe>,
  courseFor: (
    records: LearnerRecord<Problem>[],
    random: Random,
    pause: () => Promise<void>,
  ) => Promise<StudentCourse<Item>>,
  context: JobContext,
): Promise<TrainStudentsResult> {
  const adapters: TrainStudentsResult["adapters"] = [];
  for (const [index, student] of students.entries()) {
    const random = new Random(seed, `adapter ${index}`);
    const own = await readJsonLines<LearnerRecord<Problem>>(context, student.train);
    const phase = `Training student ${index + 1} of ${students.length}`;
    const course = await courseFor(own, random, () => context.progress(index / students.length, phase));
    const records = mixture(course.training, recipe.guidedShare, random);
    const batchSize = recipe.adapterBatchSize;
    const steps = Math.ceil(Math.min(records.epoch * recipe.adapterEpochs, recipe.adapterMaxExamples) / batchSize);

    const loss = await runTraining(course.model, {
      trained: Object.keys(course.factors),
      learningRate: recipe.adapterLearningRate,
      tableLearningRate: 0,
      weightDecay: recipe.weightDecay,
      steps,
      nextBatch: () => course.batchOf(records.next, batchSize),
      afterStep: (step) => context.progress((index + step / steps) / students.length, phase),
    });

    context.measure("final loss by student", index + 1, loss);
    const weights = await context.write(course.encode());
    const parameters = countParameters(course.factors);
    adapters.push({ studentId: student.id, weights, parameters, records: course.records, steps, loss });
  }
  context.log(`Trained adapters of rank ${recipe.adapterRank}. Students: ${adapters.length}.`);
  return { adapters };
}
