/** Trains one knowledge-tracing model, and keeps the epoch with the least validation loss. */

import { InputError } from "../../../core/input-error.ts";
import type { FoldScores } from "../../../core/jobs/tracing.ts";
import { sparseAdam } from "../../../core/network/embedding.ts";
import { RunningAverage } from "../../../core/network/running-average.ts";
import { countParameters } from "../../../core/network/tensor.ts";
import type { Random } from "../../../core/random.ts";
import type { AnswerLog } from "../../../core/tracing/answer-log.ts";
import { type Blueprint, blueprintFor } from "../../../core/tracing/blueprint.ts";
import { tally } from "../../../core/tracing/ease.ts";
import type { Split } from "../../../core/tracing/folds.ts";
import { encodeModel } from "../../../core/tracing/model-file.ts";
import { type Passage, PassageReader } from "../../../core/tracing/passage.ts";
import { type Outcome, scoresOf } from "../../../core/tracing/scores.ts";
import type { TracingModel, TracingSettings } from "../../../core/tracing/settings.ts";
import { Trainee } from "../../../core/tracing/trainee.ts";
import { openTracer } from "../../../runtime/open-tracer.ts";
import { Trainer } from "../engine/trainer.ts";
import type { JobContext } from "../job-context.ts";

/** A training student is shown items' ease as the other parts give it, or their own answers would be in it. */
const EASE_PARTS = 8;
/** Logistic regression has few weights, each far from its start. */
const LOGISTIC_RATES = { learningRate: 5, tableLearningRate: 15 };
/** SAKT and SAKT-MI are trained as their papers say. */
const AVERAGED: TracingModel[] = ["sakt-skill", "logistic"];

interface Fitted {
  file: Uint8Array;
  parameters: number;
  epoch: number;
}

/** Predicts these students' answers with a stored model. */
export async function scoreOn(
  file: Uint8Array,
  log: AnswerLog,
  students: number[],
  heartbeat: () => Promise<void>,
): Promise<FoldScores> {
  const tracer = await openTracer(file);
  const outcomes = students.map((): Outcome => ({ chances: [], correct: [] }));
  const owners: Outcome[] = [];
  function* windows(): Generator<Passage> {
    for (const [index, student] of students.entries()) {
      for (const passage of tracer.reader(log.students[student]).windows()) {
        owners.push(outcomes[index]);
        outcomes[index].correct.push(...passage.asked.correct);
        yield passage;
      }
    }
  }
  const predicted = await tracer.predict(windows(), heartbeat).finally(() => tracer.close());
  for (const [window, chances] of predicted.entries()) owners[window].chances.push(...chances);
  if (!predicted.every((chances) => chances.every(Number.isFinite)))
    throw new InputError("Training diverged. Lower the learning rate.");
  return scoresOf(outcomes.filter(({ chances }) => chances.length > 0));
}

async function trainingPassages(
  blueprint: Blueprint,
  inputs: Set<string>,
  log: AnswerLog,
  students: number[],
  context: JobContext,
): Promise<Passage[]> {
  const passages: Passage[] = [];
  for (let part = 0; part < EASE_PARTS; part++) {
    const isInPart = (_: number, place: number): boolean => place % EASE_PARTS === part;
    const others = students.filter((student, place) => !isInPart(student, place));
    const tallies = inputs.has("ease") ? tally(log, others) : blueprint.tallies;
    for (const student of students.filter(isInPart)) {
      for (const passage of new PassageReader(blueprint, inputs, log.students[student], tallies).windows())
        passages.push(passage);
      await context.progress(0, "Reading the training students' answers");
    }
  }
  return passages;
}

export async function trainTracer(
  name: TracingModel,
  log: AnswerLog,
  { training, validation }: Omit<Split, "test">,
  settings: TracingSettings,
  random: Random,
  context: JobContext,
): Promise<Fitted> {
  const blueprint = blueprintFor(name, log, training, settings);
  const trainee = new Trainee(blueprint, settings.dropout, random);
  const weights = { ...trainee.model.matrices, ...trainee.model.tables };
  const parameters = countParameters(weights);
  if (parameters === 0) return { file: encodeModel(blueprint, {}), parameters: log.items.length, epoch: 0 };

  const passages = await trainingPassages(blueprint, trainee.inputs, log, training, context);
  const { epochs, batchSize, learningRate, patience } = settings;
  const rates = name === "logistic" ? LOGISTIC_RATES : { learningRate: 1, tableLearningRate: 1 };
  const trainer = await Trainer.open(trainee.model, {
    trained: Object.keys(weights),
    learningRate: learningRate * rates.learningRate,
    tableLearningRate: learningRate * rates.tableLearningRate,
    tableRule: sparseAdam,
    weightDecay: 0,
  });

  const average = AVERAGED.includes(name) ? new RunningAverage(weights) : null;
  let best: (Fitted & { loss: number }) | undefined;
  try {
    for (let epoch = 1; epoch <= Math.min(epochs, (best?.epoch ?? 0) + patience); epoch++) {
      const report = (share: number): Promise<void> => context.progress((epoch - 1 + share) / epochs, `Epoch ${epoch}`);
      random.shuffle(passages);
      let [total, answers] = [0, 0];
      for (let start = 0; start < passages.length; start += batchSize) {
        const batch = passages.slice(start, start + batchSize);
        const size = batch.reduce((count, { seen }) => count + seen.length, 0);
        total += size * (await trainer.step(trainee.batchOf(batch), 1));
        answers += size;
        average?.update();
        await report(start / passages.length);
      }
      const file = encodeModel(blueprint, average?.weights ?? weights);
      const { loss, auc } = await scoreOn(file, log, validation, () => report(1));
      if (answers === 0 || Number.isNaN(loss.value)) {
        throw new InputError("Too few students have two answers or more, to train on and to choose the epoch with.");
      }
      context.measure("training loss", epoch, total / answers);
      context.measure("validation loss", epoch, loss.value);
      context.measure("validation AUC", epoch, auc.value);
      if (!best || loss.value < best.loss) best = { file, parameters, epoch, loss: loss.value };
    }
  } finally {
    await trainer.close();
  }
  return best as Fitted;
}
