import { Adapter } from "../adapters/adapter.ts";
import { Comparison } from "../comparison/comparison.ts";
import { compareExperiment } from "../comparison/comparison-service.ts";
import { Dataset } from "../datasets/dataset.ts";
import { removeDemo } from "../demo.ts";
import { EvaluationRun } from "../evaluations/evaluation-run.ts";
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
import { DomainEnum } from "../graphql/domain.ts";
import { equals, type ListArgs } from "../graphql/list.ts";
import { Provenance } from "../graphql/provenance.ts";
import { Job } from "../jobs/job.ts";
import { progressOf } from "../jobs/job-group.ts";
import { defineJobGroupList } from "../jobs/job-group-list.ts";
import { importJobOf } from "../jobs/job-service.ts";
import { succeededUnless, UNSETTLED_EXPERIMENTS, UNSETTLED_IMPORTS } from "../jobs/job-status.ts";
import { LABEL_FILTERS, searchWithLabels } from "../labels/label-filters.ts";
import { Simulator } from "../simulators/simulator.ts";
import { LEADS, READERS } from "../users/role.ts";
import { Experiment, experimentStatus } from "./experiment.ts";
import {
  cancelExperiment,
  deleteExperiment,
  launchExperiment,
  retryExperiment,
  updateExperiment,
} from "./experiment-service.ts";
import { LaunchExperimentInput } from "./launch-input.ts";

const STATUS = succeededUnless(
  `item.id IN ${UNSETTLED_EXPERIMENTS} OR item."datasetId" IN ${UNSETTLED_IMPORTS}`,
  experimentStatus("item"),
);

const experiments = defineJobGroupList(Experiment, STATUS, {
  search: searchWithLabels(["item.name", "item.question"], "name, question"),
  ...LABEL_FILTERS,
  datasetId: equals("item.datasetId", () => ID, "Only those on this dataset."),
  domain: {
    type: () => DomainEnum,
    description: "Only those in this domain.",
    where: (domain) => `item."datasetId" IN (SELECT id FROM datasets WHERE domain = ${domain})`,
  },
  sweepId: equals("item.sweepId", () => ID, "Only the points of this sweep."),
  inSweep: equals(`(item."sweepId" IS NOT NULL)`, () => Boolean, "Only points of sweeps, or all but those."),
  isDemo: equals("item.isDemo", () => Boolean, "Only the demo, or all but the demo."),
});

@Resolver(() => Experiment)
export class ExperimentResolver {
  @Query(READERS, () => experiments.Connection, "Experiments.")
  experiments(@Ctx() context: Context, @Args(() => experiments.Args) args: ListArgs): Promise<Connection<Experiment>> {
    return experiments.page(context, args);
  }

  @Query(READERS, () => Experiment, "One experiment.", NULLABLE)
  experiment(@Ctx() { loaders }: Context, @IdArg("experiment") id: string): Promise<Experiment | null> {
    return loaders.byId(Experiment, id);
  }

  @FieldResolver(() => Dataset, "What it trains and tests on.")
  dataset(@Root() experiment: Experiment, @Ctx() { loaders }: Context): Promise<Dataset | null> {
    return loaders.byId(Dataset, experiment.datasetId);
  }

  @FieldResolver(() => Provenance, "What its figures count as.")
  async provenance(@Root() experiment: Experiment, @Ctx() context: Context): Promise<Provenance | undefined> {
    return (await this.dataset(experiment, context))?.provenance;
  }

  @FieldResolver(() => [Job], "Its job graph, from the import on, each job after those that it depends on.")
  async jobs(@Root() { id, datasetId }: Experiment, @Ctx() context: Context): Promise<Job[]> {
    return [await importJobOf(context, datasetId), ...(await context.loaders.allBy(Job, "experimentId", id))];
  }

  @FieldResolver(() => Float, "How far its jobs have come, from 0 to 1, weighted by their usual length.")
  async progress(@Root() experiment: Experiment, @Ctx() context: Context): Promise<number> {
    return progressOf(await this.jobs(experiment, context));
  }

  @FieldResolver(() => [Adapter], "Everything that it has trained. `Query.adapters` pages and sorts them.")
  adapters(@Root() experiment: Experiment, @Ctx() { loaders }: Context): Promise<Adapter[]> {
    return loaders.allBy(Adapter, "experimentId", experiment.id);
  }

  @FieldResolver(() => [Simulator], "What it compares.")
  simulators(@Root() experiment: Experiment, @Ctx() { loaders }: Context): Promise<Simulator[]> {
    return loaders.allBy(Simulator, "experimentId", experiment.id);
  }

  @FieldResolver(
    () => [EvaluationRun],
    "Its runs, finished or not: one per simulator, and one more for each rescoring.",
  )
  runs(@Root() experiment: Experiment, @Ctx() { loaders }: Context): Promise<EvaluationRun[]> {
    return loaders.allBy(EvaluationRun, "experimentId", experiment.id);
  }

  @FieldResolver(() => Comparison, "Its answer so far.")
  comparison(
    @Root() experiment: Experiment,
    @Ctx() { loaders }: Context,
    @Arg("protocol", () => String, "The experiment's own unless given.", NULLABLE) protocol?: string | null,
    @Arg(
      "reference",
      () => String,
      "The simulator to set the others against. `studentsim`, or else the first.",
      NULLABLE,
    )
    reference?: string | null,
  ): Promise<Comparison> {
    return compareExperiment(loaders, experiment, protocol ?? undefined, reference ?? undefined);
  }

  @Mutation(LEADS, () => Experiment, "Queues both stages of training, the baselines and their evaluation.")
  launchExperiment(
    @Ctx() { lab }: Context,
    @Arg("input", () => LaunchExperimentInput, "The dataset and the recipe.") input: LaunchExperimentInput,
  ): Promise<Experiment> {
    return launchExperiment(lab, input);
  }

  @Mutation(LEADS, () => Experiment, "Changes an experiment's wording.")
  updateExperiment(
    @Ctx() { lab }: Context,
    @IdArg("experiment") id: string,
    @Arg("name", () => String, "The new name.", NULLABLE) name?: string,
    @Arg("question", () => String, "The new question.", NULLABLE) question?: string,
  ): Promise<Experiment> {
    return updateExperiment(lab, id, { name, question });
  }

  @Mutation(
    LEADS,
    () => Experiment,
    "Cancels its unfinished jobs, and its import unless another experiment waits for it.",
  )
  cancelExperiment(@Ctx() { lab, actor }: SignedIn, @IdArg("experiment") id: string): Promise<Experiment> {
    return cancelExperiment(lab, id, actor.name);
  }

  @Mutation(LEADS, () => Experiment, "Queues its failed and cancelled jobs again. What succeeded is kept.")
  retryExperiment(@Ctx() { lab, actor }: SignedIn, @IdArg("experiment") id: string): Promise<Experiment> {
    return retryExperiment(lab, id, actor.name);
  }

  @Mutation(LEADS, () => ID, "Deletes an experiment with its jobs, adapters and runs. Its dataset and studies stay.")
  async deleteExperiment(@Ctx() { lab }: Context, @IdArg("experiment") id: string): Promise<string> {
    await deleteExperiment(lab, id);
    return id;
  }

  @Mutation(
    LEADS,
    () => Boolean,
    "Deletes the demo, its study and its synthetic dataset for good. False if there was none.",
  )
  removeDemo(@Ctx() { lab }: Context): Promise<boolean> {
    return removeDemo(lab);
  }
}
