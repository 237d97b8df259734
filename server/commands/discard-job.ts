import { found, Refusal } from "../graphql/errors.ts";
import { Job } from "../jobs/job.ts";
import { JobGraph } from "../jobs/job-graph.ts";
import { isRetryable } from "../jobs/job-service.ts";
import type { Lab } from "../lab.ts";

export const isDiscardable = (job: Job): boolean =>
  (job.kind === "COMMAND" || job.kind === "REGISTER_ADAPTERS") && isRetryable(job);

/** Deletes a failed command or registration with all that waits for it. Its experiment would otherwise stay failed. */
export async function discardJob(lab: Lab, id: string): Promise<void> {
  const { datasetId } = found(await lab.db.findOneBy(Job, { id }), "job");
  await JobGraph.change(lab, datasetId, async (graph) => {
    if (!isDiscardable(await graph.find(id)))
      throw new Refusal("CONFLICT", "Only a command or a registration that failed or was cancelled can be discarded.");
    await graph.db.sql`
      WITH RECURSIVE doomed AS (
        SELECT ${id}::uuid AS id
        UNION
        SELECT job.id FROM jobs job JOIN doomed ON doomed.id = ANY(job."dependencyIds")
      ), waiting AS (
        DELETE FROM simulators WHERE id IN (SELECT "simulatorId" FROM evaluation_runs WHERE "jobId" IN (SELECT id FROM doomed))
      )
      DELETE FROM jobs WHERE id IN (SELECT id FROM doomed)`;
  });
  await lab.files.sweep();
}
