import { z } from "zod";
import { Dataset } from "../datasets/dataset.ts";
import { EvaluationRun } from "../evaluations/evaluation-run.ts";
import { PlacementInput } from "../executors/placement.ts";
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
import { Provenance } from "../graphql/provenance.ts";
import { Job } from "../jobs/job.ts";
import { cancelGroup, progressOf, retryGroup } from "../jobs/job-group.ts";
import { defineJobGroupList } from "../jobs/job-group-list.ts";
import { importJobOf } from "../jobs/job-service.ts";
import { addTracedSimulator } from "../simulators/traced-simulator.ts";
import { LEADS, READERS } from "../users/role.ts";
import { compareTracing } from "./comparison-service.ts";
import { Tracing, tracingStatus } from "./tracing.ts";
import { TracingComparison } from "./tracing-comparison.ts";
import { LaunchTracingInput } from "./tracing-inputs.ts";
import { TracingRun } from "./tracing-run.ts";
import { deleteTracing, launchTracing, modelSchema, renameTracing, tracingById } from "./tracing-service.ts";

const STATUS = `(${tracingStatus("item")})`;

const tracings = defineJobGroupList(Tracing, STATUS, {
  search: search(["item.name"], "name"),
  datasetId: equals("item.datasetId", () => ID, "Only those on this answer log."),
});

@Resolver(() => Tracing)
export class TracingResolver {
  @Query(READERS, () => tracings.Connection, "Cross-validations of knowledge-tracing models.")
  tracings(@Ctx() context: Context, @Args(() => tracings.Args) args: ListArgs): Promise<Connection<Tracing>> {
    return tracings.page(context, args);
  }

  @Query(READERS, () => Tracing, "One tracing.", NULLABLE)
  tracing(@Ctx() { loaders }: Context, @IdArg("tracing") id: string): Promise<Tracing | null> {
    return loaders.byId(Tracing, id);
  }

  @FieldResolver(() => Dataset, "Its answer log.")
  dataset(@Root() tracing: Tracing, @Ctx() { loaders }: Context): Promise<Dataset | null> {
    return loaders.byId(Dataset, tracing.datasetId);
  }

  @FieldResolver(() => Provenance, "What its figures count as.")
  async provenance(@Root() tracing: Tracing, @Ctx() context: Context): Promise<Provenance | undefined> {
    return (await this.dataset(tracing, context))?.provenance;
  }

  @FieldResolver(() => [Job], "The import, and then one job for each model and fold.")
  async jobs(@Root() { id, datasetId }: Tracing, @Ctx() context: Context): Promise<Job[]> {
    return [await importJobOf(context, datasetId), ...(await context.loaders.allBy(Job, "tracingId", id))];
  }

  @FieldResolver(() => Float, "How far its jobs have come, from 0 to 1.")
  async progress(@Root() tracing: Tracing, @Ctx() context: Context): Promise<number> {
    return progressOf(await this.jobs(tracing, context));
  }

  @FieldResolver(() => [TracingRun], "One for each model, finished or not.")
  runs(@Root() tracing: Tracing, @Ctx() { loaders }: Context): Promise<TracingRun[]> {
    return loaders.allBy(TracingRun, "tracingId", tracing.id);
  }

  @FieldResolver(() => TracingComparison, "Its answer so far.")
  comparison(
    @Root() tracing: Tracing,
    @Ctx() { loaders }: Context,
    @Arg("reference", () => String, "The model to set the others against. The first that has succeeded.", NULLABLE)
    reference?: string | null,
  ): Promise<TracingComparison> {
    return compareTracing(loaders, tracing, reference);
  }

  @Mutation(LEADS, () => Tracing, "Queues one job for each model and fold.")
  launchTracing(
    @Ctx() { lab }: Context,
    @Arg("input", () => LaunchTracingInput, "The answer log and the models.") input: LaunchTracingInput,
  ): Promise<Tracing> {
    return launchTracing(lab, input);
  }

  @Mutation(LEADS, () => Tracing, "Renames a tracing.")
  renameTracing(
    @Ctx() { lab }: Context,
    @IdArg("tracing") id: string,
    @Arg("name", () => String, "The new name.") name: string,
  ): Promise<Tracing> {
    return renameTracing(lab, id, name);
  }

  @Mutation(LEADS, () => Tracing, "Cancels its unfinished jobs, and its import unless another tracing waits for it.")
  async cancelTracing(@Ctx() { lab, actor }: SignedIn, @IdArg("tracing") id: string): Promise<Tracing> {
    await cancelGroup(lab, "tracing", await tracingById(lab.db, id), actor.name);
    return tracingById(lab.db, id);
  }

  @Mutation(LEADS, () => Tracing, "Queues its failed and cancelled jobs again. Folds that succeeded are kept.")
  async retryTracing(@Ctx() { lab, actor }: SignedIn, @IdArg("tracing") id: string): Promise<Tracing> {
    await retryGroup(lab, "tracing", await tracingById(lab.db, id), actor.name);
    return tracingById(lab.db, id);
  }

  @Mutation(LEADS, () => ID, "Deletes a tracing with its jobs, models and scores. Its answer log stays.")
  async deleteTracing(@Ctx() { lab }: Context, @IdArg("tracing") id: string): Promise<string> {
    await deleteTracing(lab, id);
    return id;
  }

  @Mutation(
    LEADS,
    () => EvaluationRun,
    "Trains a tracing model on a math experiment's pool, and has it play each student.",
  )
  addTracedSimulator(
    @Ctx() { lab }: Context,
    @IdArg("experiment", "experimentId") experimentId: string,
    @Arg("model", () => String, "As for `launchTracing`.") model: string,
    @Arg("placement", () => PlacementInput, "Where its job runs.", NULLABLE) placement?: PlacementInput,
  ): Promise<EvaluationRun> {
    return addTracedSimulator(
      lab,
      experimentId,
      validated(z.object({ model: modelSchema }), { model }).model,
      placement,
    );
  }
}
