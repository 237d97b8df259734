import { trainPooledHandler, trainStudentsHandler } from "../adapters/training-handlers.ts";
import { importHandler } from "../datasets/import-handler.ts";
import { evaluateHandler } from "../evaluations/evaluate-handler.ts";
import type { JobKind } from "./job.ts";
import type { JobHandler } from "./job-handler.ts";

export const JOB_HANDLERS: Record<JobKind, JobHandler> = {
  IMPORT: importHandler,
  TRAIN_POOLED: trainPooledHandler("pooled"),
  TRAIN_NAIVE: trainPooledHandler("naive"),
  TRAIN_STUDENTS: trainStudentsHandler,
  EVALUATE: evaluateHandler,
};
