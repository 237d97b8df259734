import { type EntityManager, In } from "typeorm";
import { Job } from "../jobs/job.ts";
import { JobGraph } from "../jobs/job-graph.ts";
import { isRetryable, retry } from "../jobs/job-service.ts";
import type { Lab } from "../lab.ts";
import { Withdrawal } from "./erasure.ts";
import { evaluateAgain } from "./rewind.ts";

/**
 * Left out are adapters that were trained elsewhere, with all that rests on them, whose scores could never be made again,
 * and tutors whose simulator was one student's and is gone.
 */
export async function awaitingRetraining(db: EntityManager, datasetIds: string[]): Promise<Job[]> {
  const rows = await db.sql<{ id: string }[]>`
    WITH RECURSIVE lost AS (
      SELECT job.id, job."datasetId" FROM withdrawals JOIN jobs job ON job.id = "jobId"
      WHERE job."datasetId" = ANY(${datasetIds}) AND job.kind = 'REGISTER_ADAPTERS'
      UNION
      SELECT job.id, job."datasetId" FROM jobs job
      JOIN lost ON lost."datasetId" = job."datasetId" AND lost.id = ANY(job."dependencyIds")
    )
    SELECT job.id FROM withdrawals JOIN jobs job ON job.id = "jobId"
    LEFT JOIN tutor_trainings training ON training.id = job."tutorTrainingId"
    WHERE job."datasetId" = ANY(${datasetIds}) AND job.id NOT IN (SELECT id FROM lost)
      AND (training."adapterId" IS NULL OR EXISTS (SELECT 1 FROM adapters WHERE id = training."adapterId"))`;
  const jobs = await db.find(Job, { where: { id: In(rows.map(({ id }) => id)) }, order: { serial: "ASC" } });
  return jobs.filter((job) => isRetryable(job) || (job.kind === "EVALUATE" && job.status === "SUCCEEDED"));
}

/** Queues what was withdrawn, with the settings and seeds that it had, and the evaluations that rested on it. */
export function retrain(lab: Lab, datasetId: string, by: string): Promise<Job[]> {
  return JobGraph.change(lab, datasetId, async (graph) => {
    const { db } = graph;
    const jobs = await awaitingRetraining(db, [datasetId]);
    const outdated = jobs.filter(({ status }) => status === "SUCCEEDED");
    for (const job of jobs.filter(isRetryable)) await retry(graph, job, by);
    await evaluateAgain(db, outdated, `Queued again by ${by}, after an erasure.`);
    const ids = In(jobs.map(({ id }) => id));
    await db.delete(Withdrawal, { jobId: ids });
    return db.find(Job, { where: { id: ids }, order: { serial: "ASC" } });
  });
}
