/** The two stages of training a language model. */
import type {
  Trained,
  TrainPooledInput,
  TrainStudentsInput,
  TrainStudentsResult,
} from "../../../core/jobs/training.ts";
import type { ModelRecipe } from "../../../core/language-models/recipe.ts";
import type { JobContext } from "../job-context.ts";
import { withFolder } from "./scratch.ts";
import { AdapterFailure, TrainingSession } from "./training-session.ts";

/** The job's own, as CUDA names them. */
function gpusOfJob(): string[] {
  const count = Number(process.env.STUDENTSIM_GPUS ?? 0);
  const visible = process.env.CUDA_VISIBLE_DEVICES?.split(",");
  return Array.from({ length: count }, (_, index) => visible?.[index] || String(index));
}

/** All the GPUs share each step. */
export function trainPooled({ pool, ...stage }: TrainPooledInput<ModelRecipe>, context: JobContext): Promise<Trained> {
  return withFolder(async (folder) => {
    const sources = [{ name: "the pool", file: pool }];
    const session = await TrainingSession.open({ ...stage, name: "pooled", parent: null, sources }, folder, context);
    if (!session.adapters[0].trained) {
      await session
        .train([0], gpusOfJob())
        .catch((error) => Promise.reject(error instanceof AdapterFailure ? error.cause : error));
    }
    const [{ trained }] = session.adapters;
    if (!trained) throw new Error("The trainer ended without an adapter.");
    return trained;
  });
}

/** Each GPU takes its own share of the students, so that a failure on one stalls no other. */
export function trainStudents(
  { pooled, students, ...stage }: TrainStudentsInput<ModelRecipe>,
  context: JobContext,
): Promise<TrainStudentsResult> {
  return withFolder(async (folder) => {
    const sources = students.map(({ pseudonym, train }) => ({ name: pseudonym, file: train }));
    const session = await TrainingSession.open({ ...stage, name: "student", parent: pooled, sources }, folder, context);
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
