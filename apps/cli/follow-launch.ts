import type { Client } from "./client.ts";
import { followJobs, JOB_FIELDS, type JobState } from "./follow-jobs.ts";

interface GraphJob extends JobState {
  kind: string;
  canCancel: boolean;
  dependencies: { id: string }[];
}

const JOBS = `experiment { jobs { ${JOB_FIELDS} kind canCancel dependencies { id } } }`;

/** Follows a job that was added to an experiment, with those that it waits for and those that were queued behind it. */
export async function followLaunch(client: Client, id: string): Promise<void> {
  let own: GraphJob[] = [];
  async function poll(): Promise<{ progress: number; jobs: GraphJob[] }> {
    const { jobs } = (await client.read<{ experiment: { jobs: GraphJob[] } }>("job", id, JOBS)).experiment;
    const awaited = (each: GraphJob): GraphJob[] =>
      jobs
        .filter((other) => each.dependencies.some((dependency) => dependency.id === other.id))
        .flatMap((other) => [...awaited(other), other]);
    own = jobs.filter((each) => each.id === id || (each.kind === "EVALUATE" && awaited(each).at(-1)?.id === id));
    return { progress: own[0].progress, jobs: [...awaited(own[0]), ...own] };
  }
  await followJobs(poll, async () => {
    const job = own.find(({ canCancel }) => canCancel);
    await client.cancel("job", job?.id ?? id);
  });
}
