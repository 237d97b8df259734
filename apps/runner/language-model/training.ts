/** The two stages of training a language model. */
import type { FileRef } from "../../../core/jobs/protocol.ts";
import type {
  Trained,
  TrainPooledInput,
  TrainStudentsInput,
  TrainStudentsResult,
} from "../../../core/jobs/training.ts";
import {
  type ModelRecipe,
  stageOf,
  stepsOf,
  warmupCaveat,
  warmupStepsOf,
} from "../../../core/language-models/recipe.ts";
import type { JobContext } from "../job-context.ts";
import { type Sample, writeExamples } from "./example-file.ts";
import { withFolder } from "./scratch.ts";
import { AdapterFailure, gpusOfJob, type Stage, TrainingSession, trainTogether } from "./training-session.ts";

function simulatorStage(
  sample: Omit<Sample, "file" | "place">,
  parent: FileRef | null,
  files: { name: string; file: FileRef }[],
  context: JobContext,
): Stage {
  const { recipe, seed } = sample;
  const plan = stageOf(recipe, sample.stage);
  const sources = files.map(({ name, file }, place) => ({
    name,
    async prepare(examples: string): Promise<object> {
      const { available, drawn } = await writeExamples({ ...sample, file, place }, examples, context);
      const run = { ...plan, records: drawn.single + drawn.guided };
      const counts = `${drawn.single} of ${available.single} single-turn records, ${drawn.guided} of ${available.guided} guided ones`;
      context.log(`${name}: ${counts}, ${stepsOf(run)} steps. ${warmupCaveat(run) ?? ""}`.trim());
      return { warmupSteps: warmupStepsOf(run) };
    },
  }));
  return { module: "train", settings: { ...recipe, ...plan }, seed, parent, sources, stretch: stepsOf(plan) };
}

export function trainPooled({ pool, ...input }: TrainPooledInput<ModelRecipe>, context: JobContext): Promise<Trained> {
  const sources = [{ name: "the pool", file: pool }];
  return trainTogether(simulatorStage({ ...input, stage: "pooled" }, null, sources, context), context);
}

/** Each GPU takes its own share of the students, so that a failure on one stalls no other. */
export function trainStudents(
  { pooled, students, ...input }: TrainStudentsInput<ModelRecipe>,
  context: JobContext,
): Promise<TrainStudentsResult> {
  return withFolder(async (folder) => {
    const sources = students.map(({ pseudonym, train }) => ({ name: pseudonym, file: train }));
    const stage = simulatorStage({ ...input, stage: "student" }, pooled, sources, context);
    const session = await TrainingSession.open(stage, folder, context);
    const failures: Error[] = [];

    /** A failure can leave a GPU unusable to its process, so those after it get a new trainer. */
    async function trainAll(queue: number[], gpus: string[]): Promise<void> {
      if (queue.length === 0) return;
      await session.train(queue, gpus).catch((error) => {
        if (!(error instanceof AdapterFailure)) throw error;
        failures.push(error.cause);
        context.log(`${sources[error.source].name} has no adapter, and the others go on: ${error.message}`);
        return trainAll(queue.slice(queue.indexOf(error.source) + 1), gpus);
      });
    }

    const waiting = [...students.keys()].filter((source) => !session.adapters[source].trained);
    const gpus = gpusOfJob();
    const lanes = gpus.length > 0 ? gpus.map((gpu) => [gpu]) : [[]];
    const shareOf = (lane: number): number[] => waiting.filter((_, place) => place % lanes.length === lane);
    await Promise.all(lanes.map((own, lane) => trainAll(shareOf(lane), own)));

    const adapters = session.adapters.flatMap(({ trained }, source) =>
      trained ? [{ ...trained, studentId: students[source].id }] : [],
    );
    if (adapters.length === 0) throw failures[0];
    return { adapters };
  });
}
