import { GraphQLEnumType, GraphQLSchema } from "graphql";
import { buildSchemaSync } from "type-graphql";
import { AdapterResolver } from "../adapters/adapter-resolver.ts";
import { AnnotatorResolver } from "../annotators/annotator-resolver.ts";
import { AuditResolver } from "../audit/audit-resolver.ts";
import { AuthorsResolver } from "../authors/authors-resolver.ts";
import { CommandResolver } from "../commands/command-resolver.ts";
import { ComparisonResolver } from "../comparison/comparison-resolver.ts";
import { DatasetResolver } from "../datasets/dataset-resolver.ts";
import { SkipResolver } from "../datasets/import-report.ts";
import { InspectionResolver } from "../datasets/inspection.ts";
import {
  DatasetVersionResolver,
  StaleAdapterResolver,
  StaleExperimentResolver,
  StudentVersionResolver,
} from "../datasets/version-resolver.ts";
import { EndpointResolver, RunUsageResolver } from "../endpoints/endpoint-resolver.ts";
import { DatasetErasureResolver, ErasureResolver, HoldingResolver } from "../erasure/erasure-resolver.ts";
import { EvaluationRunResolver } from "../evaluations/evaluation-run-resolver.ts";
import { ProtocolResolver } from "../evaluations/protocol-resolver.ts";
import { StudentResultResolver } from "../evaluations/student-result-resolver.ts";
import { TestRecordResolver } from "../evaluations/test-record-resolver.ts";
import { ExecutorResolver, GpuResolver } from "../executors/executor-resolver.ts";
import { ExperimentResolver } from "../experiments/experiment-resolver.ts";
import { GuidanceModeResolver } from "../guidance-modes/guidance-mode-resolver.ts";
import { JobResolver } from "../jobs/job-resolver.ts";
import { JobSubscription } from "../jobs/job-subscription.ts";
import { DatasetLabels, ExperimentLabels, LabelResolver, RunLabels } from "../labels/label-resolver.ts";
import { LichessResolver } from "../lichess/lichess-resolver.ts";
import { LineageResolver } from "../lineage/lineage-resolver.ts";
import { PlaygroundResolver } from "../playground/playground-resolver.ts";
import { PriorResolver } from "../priors/prior-resolver.ts";
import { RatingResolver } from "../rating/rating-resolver.ts";
import { RecipeResolver } from "../recipes/recipe-resolver.ts";
import { ReportResolver } from "../reports/report-resolver.ts";
import { RunTableResolver } from "../run-table/run-table-resolver.ts";
import { SearchResolver } from "../search/search-resolver.ts";
import { ExperimentServingResolver, OnnxModelResolver, SimulatorServingResolver } from "../serving/serving-resolver.ts";
import { SimulatorResolver } from "../simulators/simulator-resolver.ts";
import { StudentRecordResolver } from "../students/record-resolver.ts";
import { StudentResolver } from "../students/student-resolver.ts";
import { ItemResolver } from "../studies/item-resolver.ts";
import { StudyMutations } from "../studies/study-mutations.ts";
import { ExperimentStudiesResolver, StudyResolver } from "../studies/study-resolver.ts";
import { AssignmentResolver, ItemAssignmentsResolver } from "../study-results/assignment-resolver.ts";
import { StudyResultsResolver } from "../study-results/results-resolver.ts";
import { ExperimentFileResolver } from "../sweeps/file-resolver.ts";
import { SweepResolver } from "../sweeps/sweep-resolver.ts";
import { TracingFoldResolver, TracingRunResolver } from "../tracing/run-resolver.ts";
import { TracedStudentResolver } from "../tracing/student-resolver.ts";
import { TracingResolver } from "../tracing/tracing-resolver.ts";
import { JobTrackedRunsResolver, TrackedRunResolver } from "../tracking/tracked-run-resolver.ts";
import { TutorConditionResolver } from "../tutoring/condition-resolver.ts";
import { TutorTrainingResolver } from "../tutoring/training-resolver.ts";
import { TutorResolver } from "../tutors/tutor-resolver.ts";
import { requireRole } from "../users/authentication.ts";
import type { Role } from "../users/role.ts";
import { SessionResolver } from "../users/session-resolver.ts";
import { TokenResolver } from "../users/token-resolver.ts";
import { UserResolver } from "../users/user-resolver.ts";
import type { Context } from "./context.ts";
import { ERROR_CODES } from "./errors.ts";

const RESOLVERS = [
  ExperimentResolver,
  ComparisonResolver,
  EvaluationRunResolver,
  StudentResultResolver,
  TestRecordResolver,
  SimulatorResolver,
  DatasetResolver,
  SkipResolver,
  AuthorsResolver,
  InspectionResolver,
  ProtocolResolver,
  StudentResolver,
  AdapterResolver,
  RecipeResolver,
  GuidanceModeResolver,
  EndpointResolver,
  RunUsageResolver,
  JobResolver,
  JobSubscription,
  TracingResolver,
  TracingRunResolver,
  TracingFoldResolver,
  TracedStudentResolver,
  TutorResolver,
  TutorTrainingResolver,
  TutorConditionResolver,
  StudyResolver,
  ExperimentStudiesResolver,
  StudyMutations,
  ItemResolver,
  AnnotatorResolver,
  RatingResolver,
  StudyResultsResolver,
  AssignmentResolver,
  ItemAssignmentsResolver,
  SessionResolver,
  UserResolver,
  TokenResolver,
  OnnxModelResolver,
  ExperimentServingResolver,
  SimulatorServingResolver,
  CommandResolver,
  TrackedRunResolver,
  JobTrackedRunsResolver,
  ExecutorResolver,
  GpuResolver,
  PriorResolver,
  SweepResolver,
  ExperimentFileResolver,
  AuditResolver,
  LabelResolver,
  ExperimentLabels,
  RunLabels,
  DatasetLabels,
  LineageResolver,
  RunTableResolver,
  SearchResolver,
  DatasetVersionResolver,
  LichessResolver,
  PlaygroundResolver,
  StaleAdapterResolver,
  StaleExperimentResolver,
  StudentRecordResolver,
  StudentVersionResolver,
  DatasetErasureResolver,
  ErasureResolver,
  HoldingResolver,
  ReportResolver,
] as const;

/** No field returns it, but clients can generate their types from it. */
const errorCode = new GraphQLEnumType({
  name: "ErrorCode",
  description: "What an error's `extensions.code` can be.",
  values: Object.fromEntries(Object.entries(ERROR_CODES).map(([code, description]) => [code, { description }])),
});

export function createSchema(): GraphQLSchema {
  const config = buildSchemaSync({
    resolvers: RESOLVERS,
    authChecker: ({ context }: { context: Context }, roles: Role[]) => Boolean(requireRole(context.actor, roles)),
    // Every subscription brings its own source, but type-graphql insists on this.
    pubSub: { publish() {}, subscribe: async function* () {} },
  }).toConfig();
  return new GraphQLSchema({ ...config, types: [...config.types, errorCode] });
}
