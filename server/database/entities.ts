import { Adapter } from "../adapters/adapter.ts";
import { Dataset } from "../datasets/dataset.ts";
import { EvaluationRun } from "../evaluations/evaluation-run.ts";
import { StudentResult } from "../evaluations/student-result.ts";
import { Experiment } from "../experiments/experiment.ts";
import { StoredFile } from "../files/stored-file.ts";
import { GuidanceMode } from "../guidance-modes/guidance-mode.ts";
import { CurvePoint } from "../jobs/curves.ts";
import { Job } from "../jobs/job.ts";
import { LogLine } from "../jobs/log-line.ts";
import { Recipe } from "../recipes/recipe.ts";
import { Simulator } from "../simulators/simulator.ts";
import { Student } from "../students/student.ts";
import { Invitation } from "../users/invitation.ts";
import { Token } from "../users/token.ts";
import { User } from "../users/user.ts";

export const ENTITIES = [
  Adapter,
  CurvePoint,
  Dataset,
  EvaluationRun,
  Experiment,
  GuidanceMode,
  Invitation,
  Job,
  LogLine,
  Recipe,
  Simulator,
  StoredFile,
  Student,
  StudentResult,
  Token,
  User,
];
