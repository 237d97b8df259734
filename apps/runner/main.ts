/** Carries out one attempt of one job. An executor starts it with the server's address and the attempt's secret. */

import { InputError } from "../../core/input-error.ts";
import type { Failure } from "../../core/jobs/protocol.ts";
import type { TrainPooledInput, TrainStudentsInput } from "../../core/jobs/training.ts";
import { importDataset } from "./datasets/import-job.ts";
import { compactFamilyOf } from "./domains/index.ts";
import { evaluate } from "./evaluation/evaluate.ts";
import type { JobContext } from "./job-context.ts";
import { RemoteContext } from "./remote-context.ts";

type Work = (input: never, context: JobContext) => Promise<object>;

const trainPooled = async (input: TrainPooledInput, context: JobContext): Promise<object> =>
  (await compactFamilyOf(input.domain)).trainPooled(input, context);

const trainStudents = async (input: TrainStudentsInput, context: JobContext): Promise<object> =>
  (await compactFamilyOf(input.domain)).trainStudents(input, context);

const WORK: Record<string, Work> = {
  IMPORT: importDataset,
  TRAIN_POOLED: trainPooled,
  TRAIN_NAIVE: trainPooled,
  TRAIN_STUDENTS: trainStudents,
  EVALUATE: evaluate,
};

async function carryOut(context: RemoteContext): Promise<void> {
  try {
    const { kind, input } = await context.assignment();
    await context.finish("result", await WORK[kind](input, context));
  } catch (error) {
    const { message, stack } = error as Error;
    const failure: Failure = { cause: error instanceof InputError ? "bad-input" : "error", message };
    if (failure.cause === "error" && stack) context.log(stack);
    await context.finish("failure", failure);
  }
}

// The local executor's channel closes when the server dies, which may have been while the modules were loading.
if (process.connected === false) process.exit(1);
process.once("disconnect", () => process.exit(1));

const context = new RemoteContext(process.env.STUDENTSIM_URL ?? "", process.env.STUDENTSIM_JOB_TOKEN ?? "");
await Promise.race([carryOut(context), context.heartbeat()]);
process.exit(0);
