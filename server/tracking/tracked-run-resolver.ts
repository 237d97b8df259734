import { z } from "zod";
import { FEWEST_THINNED_POINTS } from "../../core/tracking/thin.ts";
import type { Connection } from "../graphql/connection.ts";
import type { Context } from "../graphql/context.ts";
import {
  Arg,
  Args,
  Ctx,
  FieldResolver,
  ID,
  IdArg,
  Int,
  Mutation,
  NULLABLE,
  Query,
  Resolver,
  Root,
} from "../graphql/decorators.ts";
import { found, validated } from "../graphql/errors.ts";
import { BY_CREATION, BY_NAME, contains, defineList, equals, isNamed, type ListArgs, oneOf } from "../graphql/list.ts";
import { Provenance } from "../graphql/provenance.ts";
import { Job } from "../jobs/job.ts";
import { LEADS, READERS } from "../users/role.ts";
import { MAX_HISTORY_POINTS, readHistories } from "./history.ts";
import { statusOfRun, TrackedRunStatus } from "./run-status.ts";
import { TrackedRun } from "./tracked-run.ts";
import { TrackedHistory, TrackedMetric, TrackedParam, TrackedTag } from "./tracked-values.ts";

const MAX_HISTORIES = 50;
const MAX_OVERLAID_POINTS = 500;

const trackedRuns = defineList(TrackedRun, {
  filters: {
    search: {
      type: () => String,
      description: "Text in the name of the run or of its MLflow experiment, in any letter case.",
      where: (text) =>
        `${contains(["item.name"], text)} OR ${isNamed(`item."experimentId"`, "tracked_experiments", text)}`,
    },
    status: oneOf(statusOfRun("item"), TrackedRunStatus, "Only those with one of these statuses."),
    experimentName: {
      type: () => String,
      description: "Only those of this MLflow experiment.",
      where: (name) => `item."experimentId" = (SELECT id FROM tracked_experiments WHERE name = ${name})`,
    },
    ids: oneOf("item.id", ID, "Only these."),
    jobId: equals("item.jobId", () => ID, "Only those that this job made."),
  },
  // A whole name can be longer than an index's entry.
  sorts: { CREATED_AT: BY_CREATION, NAME: { ...BY_NAME, sql: "lower(left(item.name, 200))" } },
  defaultSort: { by: "CREATED_AT", direction: "DESC" },
  indexes: ["tracked_runs_by_name_idx"],
});

const historiesSchema = z.object({
  metrics: z.array(z.string()).max(MAX_HISTORIES),
  maxPoints: z.int().min(FEWEST_THINNED_POINTS).optional(),
});

const MetricsArg = (): ParameterDecorator => Arg("metrics", () => [String], `Their names, ${MAX_HISTORIES} at most.`);
const MaxPointsArg = (): ParameterDecorator =>
  Arg("maxPoints", () => Int, "Thins each for a chart, keeping its ends, spikes, NaN and infinities.", NULLABLE);

const byName = <Value>(values: Record<string, Value>): [string, Value][] =>
  Object.entries(values).sort(([one], [other]) => (one < other ? -1 : 1));

async function historiesOf(
  context: Context,
  { id }: TrackedRun,
  names: string[],
  most: number | null,
): Promise<TrackedHistory[]> {
  const { metrics, maxPoints } = validated(historiesSchema, { metrics: [...new Set(names)], maxPoints: most });
  return (await readHistories(context.lab.db, id, metrics, maxPoints)).map(({ points, ...history }) => ({
    ...history,
    steps: points.map(({ step }) => step),
    values: points.map(({ value }) => value),
    timestamps: points.map(({ timestamp }) => timestamp),
  }));
}

@Resolver(() => TrackedRun)
export class TrackedRunResolver {
  @Query(READERS, () => trackedRuns.Connection, "Runs that scripts have logged through MLflow's tracking API.")
  trackedRuns(@Ctx() context: Context, @Args(() => trackedRuns.Args) args: ListArgs): Promise<Connection<TrackedRun>> {
    return trackedRuns.page(context, args);
  }

  @Query(READERS, () => TrackedRun, "One tracked run. MLflow's `run_id` is its id without the hyphens.", NULLABLE)
  trackedRun(@Ctx() { loaders }: Context, @IdArg("tracked run") id: string): Promise<TrackedRun | null> {
    return loaders.byId(TrackedRun, id.replace(/^(\w{8})(\w{4})(\w{4})(\w{4})(\w{12})$/, "$1-$2-$3-$4-$5"));
  }

  @Query(
    READERS,
    () => [TrackedHistory],
    `Metrics of a tracked run over its steps: ${MAX_HISTORY_POINTS} points at most.`,
  )
  async trackedHistories(
    @Ctx() context: Context,
    @IdArg("tracked run", "runId") runId: string,
    @MetricsArg() names: string[],
    @MaxPointsArg() most: number | null,
  ): Promise<TrackedHistory[]> {
    const run = found(await this.trackedRun(context, runId), "tracked run");
    return historiesOf(context, run, names, most);
  }

  @FieldResolver(() => [TrackedHistory], "As `Query.trackedHistories`, but always thinned, for overlaying many runs.")
  histories(
    @Root() run: TrackedRun,
    @Ctx() context: Context,
    @MetricsArg() names: string[],
    @MaxPointsArg() most: number | null,
  ): Promise<TrackedHistory[]> {
    return historiesOf(context, run, names, Math.min(most ?? MAX_OVERLAID_POINTS, MAX_OVERLAID_POINTS));
  }

  @FieldResolver(() => Provenance, "Always IMPORTED: its script measured these figures, and nothing here checks them.")
  provenance(): Provenance {
    return "IMPORTED";
  }

  @FieldResolver(() => Job, "The job whose secret made it. Deleting that job deletes the run.", NULLABLE)
  job(@Root() run: TrackedRun, @Ctx() { loaders }: Context): Promise<Job | null> {
    return loaders.byId(Job, run.jobId);
  }

  @FieldResolver(() => Date, "When it began, by its script's clock.")
  startedAt(@Root() run: TrackedRun): Date {
    return new Date(run.startTime);
  }

  @FieldResolver(() => Date, "When it ended. If its script never said, when that was last heard from.", NULLABLE)
  finishedAt(@Root() { end }: TrackedRun): Date | null {
    return end === null ? null : new Date(end);
  }

  @FieldResolver(() => [TrackedMetric], "The latest value of each metric, by name.")
  metrics(@Root() run: TrackedRun): TrackedMetric[] {
    return byName(run.latestPoints).map(([name, [step, , value]]) => ({ name, step, value: Number(value) }));
  }

  @FieldResolver(() => [TrackedParam], "Its settings, by name.")
  params(@Root() run: TrackedRun): TrackedParam[] {
    return byName(run.paramValues).map(([name, values]) => ({
      name,
      value: values[values.length - 1],
      earlierValues: values.slice(0, -1),
    }));
  }

  @FieldResolver(() => [TrackedTag], "Its labels, by name.")
  tags(@Root() run: TrackedRun): TrackedTag[] {
    return byName(run.tagValues).map(([name, value]) => ({ name, value }));
  }

  @Mutation(LEADS, () => ID, "Deletes a tracked run and its points for good.")
  async deleteTrackedRun(@Ctx() context: Context, @IdArg("tracked run") id: string): Promise<string> {
    const run = found(await this.trackedRun(context, id), "tracked run");
    await context.lab.db.delete(TrackedRun, run.id);
    return run.id;
  }
}

@Resolver(() => Job)
export class JobTrackedRunsResolver {
  @FieldResolver(() => [TrackedRun], "What its attempts have logged through MLflow's tracking API.")
  trackedRuns(@Root() job: Job, @Ctx() { loaders }: Context): Promise<TrackedRun[]> {
    return loaders.allBy(TrackedRun, "jobId", job.id);
  }
}
