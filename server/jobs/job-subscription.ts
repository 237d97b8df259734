import { on } from "node:events";
import { Experiment } from "../experiments/experiment.ts";
import type { Context } from "../graphql/context.ts";
import { Args, ArgsType, Field, ID, NULLABLE, Resolver, Root, Subscription } from "../graphql/decorators.ts";
import { found } from "../graphql/errors.ts";
import { Loaders } from "../graphql/loaders.ts";
import { Tracing } from "../tracing/tracing.ts";
import { authenticate } from "../users/authentication.ts";
import { READERS } from "../users/role.ts";
import { Job } from "./job.ts";
import type { JobChange } from "./job-events.ts";

@ArgsType()
class JobChangedArgs {
  @Field(() => ID, "Only this job.", NULLABLE)
  jobId?: string | null;

  @Field(() => ID, "Only this experiment's jobs, with the import of its dataset.", NULLABLE)
  experimentId?: string | null;

  @Field(() => ID, "Only this tracing's jobs, with the import of its answer log.", NULLABLE)
  tracingId?: string | null;
}

async function changesFor(
  context: Context,
  { jobId, experimentId, tracingId }: JobChangedArgs,
): Promise<AsyncIterable<Job>> {
  const { lab } = context;
  const owners = [
    ...(experimentId ? [found(await context.loaders.byId(Experiment, experimentId), "experiment")] : []),
    ...(tracingId ? [found(await context.loaders.byId(Tracing, tracingId), "tracing")] : []),
  ];
  const isWanted = (job: JobChange): boolean =>
    (!jobId || job.id === jobId) &&
    owners.every(({ id, datasetId }) =>
      job.kind === "IMPORT" ? job.datasetId === datasetId : (job.experimentId ?? job.tracingId) === id,
    );
  const changes = on(lab.jobEvents, "change");

  // Not a generator: one that is waiting for an event cannot be closed, and would keep its listener.
  const jobs: AsyncIterableIterator<Job> = {
    async next() {
      for (let change = await changes.next(); !change.done; change = await changes.next()) {
        if (!isWanted(change.value[0])) continue;
        // A subscription can outlive its token, or its user's role.
        context.actor = await authenticate(lab.db, context.secret);
        if (!context.actor || !READERS.includes(context.actor.role)) break;
        context.loaders = new Loaders(lab.db);
        const job = await context.loaders.byId(Job, change.value[0].id);
        if (job) return { value: job };
      }
      return close();
    },
    return: close,
    [Symbol.asyncIterator]: () => jobs,
  };
  async function close(): Promise<IteratorResult<Job>> {
    await changes.return?.();
    return { done: true, value: undefined };
  }
  return jobs;
}

@Resolver()
export class JobSubscription {
  @Subscription(
    READERS,
    () => Job,
    "Sends a job whenever its status, progress, log or curves change.",
    ({ context, args }) => changesFor(context, args),
  )
  jobChanged(@Root() job: Job, @Args(() => JobChangedArgs) _args: JobChangedArgs): Job {
    return job;
  }
}
