/** Stage 1: one simulator from many players' records. */

import { type Example, trainingBatch } from "../../../../../core/domains/chess/model/batch.ts";
import { Book, NO_HISTORY, POOL_CUES } from "../../../../../core/domains/chess/model/book.ts";
import { encodePooled, type PooledSimulator } from "../../../../../core/domains/chess/model/files.ts";
import { initialWeights, moveScorer, withPriorWeights } from "../../../../../core/domains/chess/model/network.ts";
import {
  impersonal,
  partlyHidden,
  questionOf,
  type RecordsByKind,
} from "../../../../../core/domains/chess/model/questions.ts";
import type { Question } from "../../../../../core/domains/chess/model/situation.ts";
import type { ChessProblem, ChessRecord } from "../../../../../core/domains/chess/problem.ts";
import type { ChessRecipe } from "../../../../../core/domains/chess/recipe.ts";
import type { Trained, TrainPooledInput } from "../../../../../core/jobs/training.ts";
import type { StageOneSettings } from "../../../../../core/network/recipe.ts";
import { Random } from "../../../../../core/random.ts";
import { targetOf } from "../../../../../core/records.ts";
import { ChessSimulator } from "../../../../../runtime/chess-simulator.ts";
import { Priors } from "../../../../../runtime/priors.ts";
import { type Fitted, fitPooled, storePooled } from "../../../engine/stages.ts";
import { type JobContext, partOf } from "../../../job-context.ts";
import { readPriors } from "../prior-baseline.ts";
import { playerHistories, readPool, setAside } from "./pool-records.ts";

/** With priors: where the network's own training ends, and then their answering, on the progress bar. */
const [ALONE_END, ADVICE_END] = [0.7, 0.9];
/** Of the recipe's rates, for a network that has already learned. */
const PRIOR_RATE_SHARE = 0.25;

type Settings = StageOneSettings<ChessRecipe>;

interface Pass {
  simulator: PooledSimulator;
  training: RecordsByKind;
  recipe: Settings;
  advice?: Map<ChessProblem, Float32Array>;
}

async function hitRate(
  pooled: PooledSimulator,
  questions: Question[],
  targets: string[],
  progress: () => Promise<void>,
): Promise<number> {
  const simulator = await ChessSimulator.open(pooled);
  const choices = await simulator.answer(undefined, questions, { progress }).finally(() => simulator.close());
  return choices.filter(({ best }, index) => best === targets[index]).length / targets.length;
}

/**
 * A prior is too slow to ask about the whole pool. So the network first learns alone, and then learns how far to trust
 * itself and the prior on games that were kept from it, which it knows no better than it will a student's.
 */
export async function trainPooled(input: TrainPooledInput<Settings>, context: JobContext): Promise<Trained> {
  const { variant, recipe, seed } = input;
  const priors = await readPriors(input.priors ?? [], context);
  const { training, validation } = await readPool(input, context);
  const histories = variant === "pooled" ? await playerHistories(training, context) : undefined;
  const ask = (record: ChessRecord): Question =>
    questionOf(record, histories?.get(record.problem.player) ?? NO_HISTORY);
  const random = new Random(seed, "pooled examples");
  const sampling = { candidates: recipe.candidates, wordDropout: recipe.wordDropout ?? 0, random };

  function train({ simulator, training, recipe, advice }: Pass, part: JobContext, earlier?: Fitted): Promise<Fitted> {
    const exampleOf = (record: ChessRecord): Example => {
      const question = { ...ask(record), prior: advice?.get(record.problem) };
      return {
        question: variant === "naive" ? impersonal(question) : partlyHidden(question, random),
        target: targetOf(record),
      };
    };
    return fitPooled<ChessRecord>(
      {
        model: moveScorer(simulator.weights),
        training,
        validation,
        batchOf: (draw, length) => trainingBatch(Array.from({ length }, draw).map(exampleOf), simulator.book, sampling),
        hitRate: (records, pause) => hitRate(simulator, records.map(ask), records.map(targetOf), pause),
        earlier,
      },
      recipe,
      random,
      part,
    );
  }

  const weights = initialWeights(recipe, new Random(seed, "pooled weights"));
  const alone: PooledSimulator = { variant, weights, book: Book.of(POOL_CUES, training.single), priors: [] };
  if (priors.length === 0) {
    return storePooled(await train({ simulator: alone, training, recipe }, context), encodePooled(alone), context);
  }

  const { aside, rest } = setAside(training, recipe, new Random(seed, "games for the priors"));
  const first = await train({ simulator: alone, training: rest, recipe }, partOf(context, 0, ALONE_END));
  const networks = await Priors.open(priors);
  const problems = [...aside.single, ...aside.guided].map(({ problem }) => problem);
  const advice = await networks
    .advise(problems, (fraction) => partOf(context, ALONE_END, ADVICE_END).progress(fraction, "Asking the priors"))
    .finally(() => networks.close());
  const simulator = { ...alone, weights: withPriorWeights(weights), priors };
  const gently = {
    ...recipe,
    pooledEpochs: 1,
    pooledLearningRate: recipe.pooledLearningRate * PRIOR_RATE_SHARE,
    embeddingLearningRate: 0,
  };
  const second = await train(
    { simulator, training: aside, recipe: gently, advice },
    partOf(context, ADVICE_END, 1),
    first,
  );
  return storePooled(second, encodePooled(simulator), context);
}
