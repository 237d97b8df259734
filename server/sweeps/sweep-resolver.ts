import { z } from "zod";
import { SWEEP_METRIC_NAMES } from "../../core/experiments/sweep-results.ts";
import { Dataset } from "../datasets/dataset.ts";
import { Experiment } from "../experiments/experiment.ts";
import type { Connection } from "../graphql/connection.ts";
import type { Context, SignedIn } from "../graphql/context.ts";
import {
  Arg,
  Args,
  Ctx,
  FieldResolver,
  Float,
  ID,
  IdArg,
  Mutation,
  NULLABLE,
  Query,
  Resolver,
  Root,
} from "../graphql/decorators.ts";
import { validated } from "../graphql/errors.ts";
import { equals, type ListArgs, search } from "../graphql/list.ts";
import { Job } from "../jobs/job.ts";
import { progressOf } from "../jobs/job-group.ts";
import { defineJobGroupList } from "../jobs/job-group-list.ts";
import { importJobOf } from "../jobs/job-service.ts";
import { succeededUnless, UNSETTLED_EXPERIMENTS, UNSETTLED_IMPORTS } from "../jobs/job-status.ts";
import { LEADS, READERS } from "../users/role.ts";
import { Sweep, sweepStatus } from "./sweep.ts";
import { caveatsOf, measuredMetrics, resultsOf, SweepResult } from "./sweep-results.ts";
import { cancelSweep, deleteSweep, retrySweep } from "./sweep-service.ts";
import { sweepYaml } from "./write-file.ts";

const STATUS = succeededUnless(
  `item.id IN (SELECT "sweepId" FROM experiments WHERE id IN ${UNSETTLED_EXPERIMENTS})
    OR item."datasetId" IN ${UNSETTLED_IMPORTS}`,
  sweepStatus("item"),
);
const resultsSchema = z.object({ metric: z.enum(SWEEP_METRIC_NAMES).default("fidelity") });

const sweeps = defineJobGroupList(Sweep, STATUS, {
  search: search(["item.name", "item.question"], "name or question"),
  datasetId: equals("item.datasetId", () => ID, "Only those on this dataset."),
});

@Resolver(() => Sweep)
export class SweepResolver {
  @Query(READERS, () => sweeps.Connection, "Sweeps.")
  sweeps(@Ctx() context: Context, @Args(() => sweeps.Args) args: ListArgs): Promise<Connection<Sweep>> {
    return sweeps.page(context, args);
  }

  @Query(READERS, () => Sweep, "One sweep.", NULLABLE)
  sweep(@Ctx() { loaders }: Context, @IdArg("sweep") id: string): Promise<Sweep | null> {
    return loaders.byId(Sweep, id);
  }

  @FieldResolver(() => Dataset, "What its experiments train and test on.")
  dataset(@Root() sweep: Sweep, @Ctx() { loaders }: Context): Promise<Dataset | null> {
    return loaders.byId(Dataset, sweep.datasetId);
  }

  @FieldResolver(() => [String], "The recipe's settings that it varies. None if it varies only the seed.")
  variedSettings(@Root() { axes }: Sweep): string[] {
    return axes.map(({ setting }) => setting);
  }

  @FieldResolver(() => [Experiment], "One for each point and seed.")
  experiments(@Root() sweep: Sweep, @Ctx() { loaders }: Context): Promise<Experiment[]> {
    return loaders.allBy(Experiment, "sweepId", sweep.id);
  }

  @FieldResolver(() => [Job], "The import, and the jobs of all its experiments.")
  async jobs(@Root() sweep: Sweep, @Ctx() context: Context): Promise<Job[]> {
    const experiments = await this.experiments(sweep, context);
    const own = await Promise.all(experiments.map(({ id }) => context.loaders.allBy(Job, "experimentId", id)));
    return [await importJobOf(context, sweep.datasetId), ...own.flat()];
  }

  @FieldResolver(() => Float, "How far its jobs have come, from 0 to 1, weighted by their usual length.")
  async progress(@Root() sweep: Sweep, @Ctx() context: Context): Promise<number> {
    const { loaders } = context;
    const experiments = await loaders.columnsBy(Experiment, "sweepId", sweep.id, ["id"]);
    const own = experiments.map(({ id }) => loaders.columnsBy(Job, "experimentId", id, ["kind", "status", "progress"]));
    return progressOf([...(await Promise.all(own)).flat(), await importJobOf(context, sweep.datasetId)]);
  }

  @FieldResolver(() => [String], "The metrics that any of its runs has measured so far.")
  metrics(@Root() sweep: Sweep, @Ctx() context: Context): Promise<string[]> {
    return measuredMetrics(context, sweep);
  }

  @FieldResolver(() => [SweepResult], "One metric, by simulator and then by point.")
  results(
    @Root() sweep: Sweep,
    @Ctx() context: Context,
    @Arg("metric", () => String, "One of `metrics`. `fidelity` unless given.", NULLABLE) metric?: string | null,
  ): Promise<SweepResult[]> {
    return resultsOf(context, sweep, validated(resultsSchema, { metric }).metric);
  }

  @FieldResolver(() => [String], "What must be shown with its results: leakage, erasures and missing answers.")
  caveats(@Root() sweep: Sweep, @Ctx() context: Context): Promise<string[]> {
    return caveatsOf(context, sweep);
  }

  @FieldResolver(() => String, "An experiment file that launches it again.")
  yaml(@Root() sweep: Sweep, @Ctx() { lab }: Context): Promise<string> {
    return sweepYaml(lab.db, sweep);
  }

  @Mutation(LEADS, () => Sweep, "Cancels the unfinished jobs of all its experiments.")
  cancelSweep(@Ctx() { lab, actor }: SignedIn, @IdArg("sweep") id: string): Promise<Sweep> {
    return cancelSweep(lab, id, actor.name);
  }

  @Mutation(LEADS, () => Sweep, "Queues its failed and cancelled jobs again. What succeeded is kept.")
  retrySweep(@Ctx() { lab, actor }: SignedIn, @IdArg("sweep") id: string): Promise<Sweep> {
    return retrySweep(lab, id, actor.name);
  }

  @Mutation(LEADS, () => ID, "Deletes a sweep with all its experiments. Its dataset stays.")
  async deleteSweep(@Ctx() { lab }: Context, @IdArg("sweep") id: string): Promise<string> {
    await deleteSweep(lab, id);
    return id;
  }
}
