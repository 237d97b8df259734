import { Dataset } from "../datasets/dataset.ts";
import { Dispatch } from "../executors/dispatch.ts";
import { Experiment, isJobOf } from "../experiments/experiment.ts";
import type { Connection } from "../graphql/connection.ts";
import { type Context, forLeads, type SignedIn } from "../graphql/context.ts";
import {
  Args,
  Ctx,
  FieldResolver,
  ID,
  IdArg,
  Mutation,
  NULLABLE,
  Query,
  Resolver,
  Root,
} from "../graphql/decorators.ts";
import { BY_CREATION, BY_NAME, defineList, equals, type ListArgs, oneOf, search } from "../graphql/list.ts";
import { isTracingJob, Tracing } from "../tracing/tracing.ts";
import { TutorTraining } from "../tutoring/tutor-training.ts";
import { LEADS, READERS } from "../users/role.ts";
import { Curve, readCurves } from "./curves.ts";
import { Job } from "./job.ts";
import { JobKind } from "./job-kind.ts";
import { cancel, changeJob, isCancellable, isRetryable, retry } from "./job-service.ts";
import { JobStatus } from "./job-status.ts";
import { LogLine } from "./log-line.ts";

const jobs = defineList(Job, {
  filters: {
    search: search(["item.name"], "name"),
    status: oneOf("item.status", JobStatus, "Only those with one of these statuses."),
    kind: oneOf("item.kind", JobKind, "Only those of one of these kinds."),
    executor: equals("item.executor", () => String, "Only those of this executor."),
    datasetId: equals("item.datasetId", () => ID, "Only those on this dataset."),
    experimentId: {
      type: () => ID,
      description: "Only those of this experiment, with the import of its dataset.",
      where: (id) =>
        `item.id IN (SELECT job.id FROM jobs job JOIN experiments e ON ${isJobOf("e")} WHERE e.id = ${id})`,
    },
    tracingId: {
      type: () => ID,
      description: "Only those of this tracing, with the import of its answer log.",
      where: (id) =>
        `item.id IN (SELECT job.id FROM jobs job JOIN tracings t ON ${isTracingJob("t")} WHERE t.id = ${id})`,
    },
  },
  sorts: {
    CREATED_AT: BY_CREATION,
    NAME: BY_NAME,
    TURN: {
      sql: "(0 - item.priority)",
      description: "As executors take them: by priority, highest first, then by age.",
    },
    STATUS: { sql: "item.status", description: "By the name of the status." },
  },
  defaultSort: { by: "CREATED_AT", direction: "DESC" },
  indexes: ["jobs_import_idx", "jobs_by_name_idx", "jobs_by_status_idx", "jobs_by_turn_idx"],
});

const logLines = defineList(LogLine, {
  filters: { search: search(["item.message"], "message") },
  sorts: { CREATED_AT: BY_CREATION },
  defaultSort: { by: "CREATED_AT", direction: "ASC" },
});

@Resolver(() => Job)
export class JobResolver {
  @Query(READERS, () => jobs.Connection, "Jobs.")
  jobs(@Ctx() context: Context, @Args(() => jobs.Args) args: ListArgs): Promise<Connection<Job>> {
    return jobs.page(context, args);
  }

  @Query(READERS, () => Job, "One job.", NULLABLE)
  job(@Ctx() { loaders }: Context, @IdArg("job") id: string): Promise<Job | null> {
    return loaders.byId(Job, id);
  }

  @Query(LEADS, () => logLines.Connection, "A job's log over all its attempts. It can quote the source files.")
  jobLog(
    @Ctx() context: Context,
    @IdArg("job", "jobId") jobId: string,
    @Args(() => logLines.Args) args: ListArgs,
  ): Promise<Connection<LogLine>> {
    return logLines.page(context, args, { jobId });
  }

  @FieldResolver(() => String, "What went wrong in the latest attempt. Leads only, as it can quote a file.", NULLABLE)
  error(@Root() job: Job, @Ctx() context: Context): string | null {
    return forLeads(context, job.error);
  }

  @FieldResolver(() => Dataset, "The dataset that it makes or uses.")
  dataset(@Root() job: Job, @Ctx() { loaders }: Context): Promise<Dataset | null> {
    return loaders.byId(Dataset, job.datasetId);
  }

  @FieldResolver(() => Experiment, "Null for a tracing's job, and for an import, which experiments share.", NULLABLE)
  experiment(@Root() job: Job, @Ctx() { loaders }: Context): Promise<Experiment | null> {
    return loaders.byId(Experiment, job.experimentId);
  }

  @FieldResolver(() => TutorTraining, "The tutor training that it belongs to, if any.", NULLABLE)
  tutorTraining(@Root() job: Job, @Ctx() { loaders }: Context): Promise<TutorTraining | null> {
    return loaders.byId(TutorTraining, job.tutorTrainingId);
  }

  @FieldResolver(() => Tracing, "The tracing that it is a fold of.", NULLABLE)
  tracing(@Root() job: Job, @Ctx() { loaders }: Context): Promise<Tracing | null> {
    return loaders.byId(Tracing, job.tracingId);
  }

  @FieldResolver(() => [Job], "The jobs that must succeed before it starts.")
  dependencies(@Root() job: Job, @Ctx() { loaders }: Context): Promise<Job | null>[] {
    return job.dependencyIds.map((id) => loaders.byId(Job, id));
  }

  @FieldResolver(() => Boolean, "Whether it took the result of a job with the same input, and did not run.")
  isReused(@Root() { status, startedAt, mayReuse }: Job): boolean {
    return mayReuse && status === "SUCCEEDED" && startedAt === null;
  }

  @FieldResolver(() => Job, "The job whose result it took, unless that has been deleted since.", NULLABLE)
  reusedFrom(@Root() job: Job, @Ctx() { loaders }: Context): Promise<Job | null> {
    return loaders.byId(Job, job.reusedFromId);
  }

  @FieldResolver(() => String, "Why a queued job has not started.", NULLABLE)
  async waitReason(@Root() job: Job, @Ctx() context: Context): Promise<string | null> {
    if (job.status !== "QUEUED") return null;
    if (!context.lab.executors.has(job.executor)) return `The executor ${job.executor} is no longer configured.`;
    const dependencies = await Promise.all(this.dependencies(job, context));
    const awaited = dependencies.flatMap((other) => (other && other.status !== "SUCCEEDED" ? [other.name] : []));
    return awaited.length > 0 ? `It comes after: ${awaited.join(", ")}.` : (job.phase ?? "It is waiting for its turn.");
  }

  @FieldResolver(() => String, "The executor's own id for the present attempt, such as Slurm's job id.", NULLABLE)
  async executorJobId(@Root() job: Job, @Ctx() { loaders }: Context): Promise<string | null> {
    return (await loaders.byId(Dispatch, job.dispatchId))?.handle ?? null;
  }

  @FieldResolver(() => [Curve], "The metrics of its latest attempt, and of those that it resumed from.")
  curves(@Root() job: Job, @Ctx() { lab, loaders }: Context): Promise<Curve[]> {
    return loaders.grouped(
      "curves",
      job.id,
      (ids) => readCurves(lab.db, ids),
      ({ jobId }) => jobId,
    );
  }

  @FieldResolver(() => Boolean, "Whether `cancelJob` applies.")
  canCancel(@Root() job: Job): boolean {
    return isCancellable(job);
  }

  @FieldResolver(() => Boolean, "Whether `retryJob` applies.")
  canRetry(@Root() job: Job): boolean {
    return isRetryable(job);
  }

  @Mutation(LEADS, () => Job, "Stops a job, and blocks those that depend on it.")
  cancelJob(@Ctx() { lab, actor }: SignedIn, @IdArg("job") id: string): Promise<Job> {
    return changeJob(lab, id, (graph, job) => cancel(graph, job, actor.name));
  }

  @Mutation(LEADS, () => Job, "Queues a failed or cancelled job again, with those that it blocked.")
  retryJob(@Ctx() { lab, actor }: SignedIn, @IdArg("job") id: string): Promise<Job> {
    return changeJob(lab, id, (graph, job) => retry(graph, job, actor.name));
  }
}
