import { trainPooledHandler, trainStudentsHandler } from "../adapters/training-handlers.ts";
import { commandHandler } from "../commands/command-handler.ts";
import { registerHandler } from "../commands/register-adapters.ts";
import { importHandler } from "../datasets/import-handler.ts";
import { eraseHandler } from "../erasure/erase-handler.ts";
import { evaluateHandler } from "../evaluations/evaluate-handler.ts";
import { fetchGamesHandler } from "../lichess/fetch-handler.ts";
import { exportOnnxHandler } from "../serving/export-handler.ts";
import { traceHandler } from "../tracing/trace-handler.ts";
import {
  checkTutorHandler,
  fitTutorHandler,
  reinforceTutorHandler,
  scorePositionsHandler,
  trainAuditorHandler,
  trainGatesHandler,
} from "../tutoring/training-handlers.ts";
import type { JobHandler } from "./job-handler.ts";
import type { JobKind } from "./job-kind.ts";

export const JOB_HANDLERS: Record<JobKind, JobHandler> = {
  IMPORT: importHandler,
  TRAIN_POOLED: trainPooledHandler("pooled"),
  TRAIN_NAIVE: trainPooledHandler("naive"),
  TRAIN_STUDENTS: trainStudentsHandler,
  EVALUATE: evaluateHandler,
  TRACE: traceHandler,
  SCORE_POSITIONS: scorePositionsHandler,
  TRAIN_GATES: trainGatesHandler,
  TRAIN_AUDITOR: trainAuditorHandler,
  FIT_TUTOR: fitTutorHandler,
  REINFORCE_TUTOR: reinforceTutorHandler,
  CHECK_TUTOR: checkTutorHandler,
  FETCH_GAMES: fetchGamesHandler,
  ERASE: eraseHandler,
  COMMAND: commandHandler,
  REGISTER_ADAPTERS: registerHandler,
  EXPORT_ONNX: exportOnnxHandler,
};
