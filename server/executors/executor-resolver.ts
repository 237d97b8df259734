import { In } from "typeorm";
import { type Context, forLeads } from "../graphql/context.ts";
import { Ctx, Field, FieldResolver, Int, NULLABLE, ObjectType, Query, Resolver, Root } from "../graphql/decorators.ts";
import { Job } from "../jobs/job.ts";
import { READERS } from "../users/role.ts";
import { Dispatch } from "./dispatch.ts";
import { Gpu } from "./gpus.ts";

@ObjectType("Somewhere that jobs run. Only the operator's configuration can add one.", "Executor")
class ExecutorSummary {
  @Field(() => String, "What `PlacementInput.executor` takes.")
  name!: string;

  @Field(() => String, "`local`, `slurm` or `ray`.")
  kind!: string;

  @Field(() => Int, "How many of the lab's jobs it is given at once.")
  slots!: number;

  @Field(() => Int, "The most GPUs that one job can have.")
  maxGpus!: number;

  @Field(() => Int, "The time limit of a job that asks for none.", NULLABLE)
  timeLimitMinutes?: number;

  @Field(() => Int, "The longest time limit that a job can ask for.", NULLABLE)
  maxTimeLimitMinutes?: number;

  @Field(() => Boolean, "False if the latest question to it failed. Its jobs wait meanwhile.")
  isReachable!: boolean;

  @Field(() => String, "Why it cannot be reached. Leads only.", NULLABLE)
  problem!: string | null;

  @Field(() => Int, "How many of its jobs are running.")
  runningJobs!: number;

  @Field(() => Int, "How many of its jobs are queued, here or in the executor's own queue.")
  queuedJobs!: number;

  @Field(() => Int, "The GPUs that its running jobs hold.")
  gpusInUse!: number;
}

@Resolver(() => ExecutorSummary)
export class ExecutorResolver {
  @Query(READERS, () => [ExecutorSummary], "Where jobs can run, with `local` first.")
  async executors(@Ctx() context: Context): Promise<ExecutorSummary[]> {
    const { db, executors, executorProblems } = context.lab;
    const active = await db.find(Job, {
      select: { executor: true, status: true, gpus: true },
      where: { status: In(["RUNNING", "QUEUED"]) },
    });
    return [...executors].map(([name, { settings, slots, maxGpus }]) => {
      const jobs = active.filter(({ executor }) => executor === name);
      const running = jobs.filter(({ status }) => status === "RUNNING");
      const { kind, maxTimeLimitMinutes, timeLimitMinutes = maxTimeLimitMinutes } = settings;
      return {
        ...{ name, kind, slots, maxGpus, timeLimitMinutes, maxTimeLimitMinutes },
        isReachable: !executorProblems.has(name),
        problem: forLeads(context, executorProblems.get(name) ?? null),
        runningJobs: running.length,
        queuedJobs: jobs.length - running.length,
        gpusInUse: running.reduce((sum, { gpus }) => sum + gpus, 0),
      };
    });
  }

  @FieldResolver(() => [Gpu], "The GPUs that the local executor hands out. Empty for a cluster.")
  async gpus(@Root() { name }: ExecutorSummary, @Ctx() { lab }: Context): Promise<Gpu[]> {
    return (await lab.executors.get(name)?.gpus()) ?? [];
  }
}

@Resolver(() => Gpu)
export class GpuResolver {
  @FieldResolver(() => Job, "The job that holds it.", NULLABLE)
  job(@Root() { uuid }: Gpu, @Ctx() { lab }: Context): Promise<Job | null> {
    return lab.db
      .createQueryBuilder(Job, "job")
      .innerJoin(Dispatch, "dispatch", `dispatch.id = job."dispatchId" AND :uuid = ANY(dispatch.devices)`, { uuid })
      .getOne();
  }
}
