import { trainPooledHandler, trainStudentsHandler } from "../adapters/training-handlers.ts";
import { COMMAND_HANDLERS } from "../commands/wiring.ts";
import { importHandler } from "../datasets/import-handler.ts";
import { evaluateHandler } from "../evaluations/evaluate-handler.ts";
import { SERVING_HANDLERS } from "../serving/wiring.ts";
import type { JobHandler } from "./job-handler.ts";
import type { JobKind } from "./job-kind.ts";

export const JOB_HANDLERS: Record<JobKind, JobHandler> = {
  IMPORT: importHandler,
  TRAIN_POOLED: trainPooledHandler("pooled"),
  TRAIN_NAIVE: trainPooledHandler("naive"),
  TRAIN_STUDENTS: trainStudentsHandler,
  EVALUATE: evaluateHandler,
  ...COMMAND_HANDLERS,
  ...SERVING_HANDLERS,
};
