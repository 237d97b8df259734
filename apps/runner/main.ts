/** Carries out one attempt of one job. An executor starts it with the server's address and the attempt's secret. */
import { InputError } from "../../core/input-error.ts";
import type { Failure } from "../../core/jobs/protocol.ts";
import type { JobContext } from "./job-context.ts";
import { RemoteContext } from "./remote-context.ts";

type Work = (input: never, context: JobContext) => Promise<object>;

/** Loaded on demand, so that an import does not pay for onnxruntime. */
const WORK: Record<string, () => Promise<Work>> = {
  IMPORT: async () => (await import("./import/import-job.ts")).importDataset,
  TRAIN_POOLED: async () => (await import("./training/train-pooled.ts")).trainPooled,
  TRAIN_NAIVE: async () => (await import("./training/train-pooled.ts")).trainPooled,
  TRAIN_STUDENTS: async () => (await import("./training/train-students.ts")).trainStudents,
  EVALUATE: async () => (await import("./evaluation/evaluate.ts")).evaluate,
};

async function carryOut(context: RemoteContext): Promise<void> {
  try {
    const { kind, input } = await context.assignment();
    const work = await WORK[kind]();
    await context.finish("result", await work(input, context));
  } catch (error) {
    const { message, stack } = error as Error;
    const failure: Failure = { cause: error instanceof InputError ? "bad-input" : "error", message };
    if (failure.cause === "error" && stack) context.log(stack);
    await context.finish("failure", failure);
  }
}

// The local executor's channel closes when the server dies.
process.once("disconnect", () => process.exit(1));

const context = new RemoteContext(process.env.STUDENTSIM_URL ?? "", process.env.STUDENTSIM_JOB_TOKEN ?? "");
await Promise.race([carryOut(context), context.heartbeat()]);
process.exit(0);
