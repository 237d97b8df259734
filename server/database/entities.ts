import { Adapter } from "../adapters/adapter.ts";
import { Annotator } from "../annotators/annotator.ts";
import { AuditEvent } from "../audit/audit-event.ts";
import { CommandRun } from "../commands/command-run.ts";
import { Registration } from "../commands/registration.ts";
import { Dataset } from "../datasets/dataset.ts";
import { CachedReply } from "../endpoints/cached-reply.ts";
import { EndpointUsage } from "../endpoints/endpoint-usage.ts";
import { GuidanceRewrite } from "../endpoints/guidance-rewrite.ts";
import { EngineScore } from "../engine-scores/engine-score.ts";
import { Erasure, ErasureStep, Withdrawal } from "../erasure/erasure.ts";
import { Roster, RosterKey } from "../erasure/roster.ts";
import { EvaluationRun } from "../evaluations/evaluation-run.ts";
import { StudentResult } from "../evaluations/student-result.ts";
import { Dispatch } from "../executors/dispatch.ts";
import { Experiment } from "../experiments/experiment.ts";
import { StoredFile } from "../files/stored-file.ts";
import { GuidanceMode } from "../guidance-modes/guidance-mode.ts";
import { CurvePoint } from "../jobs/curves.ts";
import { Job } from "../jobs/job.ts";
import { LogLine } from "../jobs/log-line.ts";
import { StoredLabels } from "../labels/labels.ts";
import { LichessAccount } from "../lichess/lichess-account.ts";
import { Prior } from "../priors/prior.ts";
import { Assignment } from "../rating/assignment.ts";
import { Recipe } from "../recipes/recipe.ts";
import { RunView } from "../run-table/run-view.ts";
import { OnnxModel } from "../serving/onnx-model.ts";
import { Simulator } from "../simulators/simulator.ts";
import { Student } from "../students/student.ts";
import { Condition } from "../studies/condition.ts";
import { Study } from "../studies/study.ts";
import { StudyEvent } from "../studies/study-event.ts";
import { StudyItem } from "../studies/study-item.ts";
import { StudyPosition } from "../studies/study-position.ts";
import { Sweep } from "../sweeps/sweep.ts";
import { Tracing } from "../tracing/tracing.ts";
import { TracingFold, TracingRun } from "../tracing/tracing-run.ts";
import { TrackedBatch, TrackedChunk } from "../tracking/point-store.ts";
import { TrackedExperiment, TrackedRun } from "../tracking/tracked-run.ts";
import { TutorCondition, TutorResult } from "../tutoring/tutor-condition.ts";
import { TutorTraining } from "../tutoring/tutor-training.ts";
import { Tutor } from "../tutors/tutor.ts";
import { Invitation } from "../users/invitation.ts";
import { Token } from "../users/token.ts";
import { User } from "../users/user.ts";

export const ENTITIES = [
  Adapter,
  Annotator,
  Assignment,
  AuditEvent,
  CachedReply,
  CommandRun,
  Condition,
  CurvePoint,
  Dataset,
  Dispatch,
  EndpointUsage,
  EngineScore,
  Erasure,
  ErasureStep,
  EvaluationRun,
  Experiment,
  GuidanceMode,
  GuidanceRewrite,
  Invitation,
  Job,
  LichessAccount,
  LogLine,
  OnnxModel,
  Prior,
  Recipe,
  Registration,
  Roster,
  RosterKey,
  RunView,
  Simulator,
  StoredFile,
  StoredLabels,
  Student,
  StudentResult,
  Study,
  StudyEvent,
  StudyItem,
  StudyPosition,
  Sweep,
  Token,
  Tracing,
  TracingFold,
  TracingRun,
  TrackedBatch,
  TrackedChunk,
  TrackedExperiment,
  TrackedRun,
  Tutor,
  TutorCondition,
  TutorResult,
  TutorTraining,
  User,
  Withdrawal,
];
