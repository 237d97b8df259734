import { EvaluationRun } from "../evaluations/evaluation-run.ts";
import type { Context } from "../graphql/context.ts";
import { Arg, Ctx, FieldResolver, ID, IdArg, Mutation, Query, Resolver, Root } from "../graphql/decorators.ts";
import { found } from "../graphql/errors.ts";
import type { Loaders } from "../graphql/loaders.ts";
import { Job } from "../jobs/job.ts";
import { LEADS, READERS } from "../users/role.ts";
import { RunColumn, runColumns } from "./run-columns.ts";
import { diffRuns, diffTrackedRuns, MAX_DIFFED_RUNS, RunAspect } from "./run-diff.ts";
import { RunView, RunViewInput, saveRunView } from "./run-view.ts";

const IdsArg = (): ParameterDecorator => Arg("ids", () => [ID], `The runs, ${MAX_DIFFED_RUNS} at most.`);

/** The job and all that it waited for. Some may come twice. */
async function withAncestors(loaders: Loaders, id: string | null): Promise<Job[]> {
  const job = await loaders.byId(Job, id);
  if (!job) return [];
  return [...(await Promise.all(job.dependencyIds.map((each) => withAncestors(loaders, each)))).flat(), job];
}

@Resolver(() => EvaluationRun)
export class RunTableResolver {
  @Query(READERS, () => [RunColumn], "What `evaluationRuns` can be filtered and sorted by.")
  runColumns(@Ctx() { lab }: Context): Promise<RunColumn[]> {
    return runColumns(lab.db);
  }

  @Query(READERS, () => [RunView], "The lab's saved views of the runs table, by name.")
  runViews(@Ctx() { lab }: Context): Promise<RunView[]> {
    return lab.db.find(RunView, { order: { name: "ASC" } });
  }

  @Query(READERS, () => [RunAspect], "The settings and data of evaluation runs side by side, paired or not.")
  diffRuns(@Ctx() { loaders }: Context, @IdsArg() ids: string[]): Promise<RunAspect[]> {
    return diffRuns(loaders, ids);
  }

  @Query(READERS, () => [RunAspect], "The params and tags of tracked runs side by side.")
  diffTrackedRuns(@Ctx() { loaders }: Context, @IdsArg() ids: string[]): Promise<RunAspect[]> {
    return diffTrackedRuns(loaders, ids);
  }

  @FieldResolver(() => [Job], "The jobs that train its simulator, stage 1 first. They have its curves.")
  async trainingJobs(@Root() run: EvaluationRun, @Ctx() { loaders }: Context): Promise<Job[]> {
    const jobs = new Map((await withAncestors(loaders, run.jobId)).map((job) => [job.id, job]));
    return [...jobs.values()].filter(({ kind }) => kind.startsWith("TRAIN_") || kind === "COMMAND");
  }

  @Mutation(LEADS, () => RunView, "Saves a view of the runs table, in place of any with the same name.")
  saveRunView(
    @Ctx() { lab }: Context,
    @Arg("input", () => RunViewInput, "The view.") input: RunViewInput,
  ): Promise<RunView> {
    return saveRunView(lab.db, input);
  }

  @Mutation(LEADS, () => ID, "Deletes a saved view. No run is touched.")
  async deleteRunView(@Ctx() { lab, loaders }: Context, @IdArg("view") id: string): Promise<string> {
    await lab.db.delete(RunView, found(await loaders.byId(RunView, id), "view").id);
    return id;
  }
}
