/** Which jobs are ready, and the taking of one for an executor. */
import type { EntityManager, SelectQueryBuilder } from "typeorm";
import { Dispatch } from "../executors/dispatch.ts";
import type { Lab } from "../lab.ts";
import { newSecret } from "../secrets.ts";
import { CurvePoint } from "./curves.ts";
import { Job } from "./job.ts";
import { JobGraph } from "./job-graph.ts";
import { JOB_HANDLERS } from "./job-handlers.ts";

export interface Claim {
  job: Job;
  dispatch: Dispatch;
  ticket: string;
}

function ready(db: EntityManager): SelectQueryBuilder<Job> {
  const unfinished = `SELECT 1 FROM jobs other WHERE other.id = ANY(job."dependencyIds") AND other.status <> 'SUCCEEDED'`;
  return db
    .createQueryBuilder(Job, "job")
    .where(`job.status = 'QUEUED' AND job."dispatchId" IS NULL AND NOT EXISTS (${unfinished})`);
}

/** In the order of their turns. */
export const readyJobs = (db: EntityManager, executor: string): Promise<Job[]> =>
  ready(db)
    .andWhere("job.executor = :executor", { executor })
    .orderBy({ "job.priority": "DESC", "job.serial": "ASC" })
    .getMany();

/** An endpoint serves one job at a time, so that its limits hold for the whole lab. So does Lichess. */
export async function waitingForEndpoints(db: EntityManager): Promise<Set<string>> {
  const rows = await db.sql<{ id: string }[]>`
    SELECT own."jobId" AS id FROM jobs other
    JOIN endpoint_usages theirs ON theirs."jobId" = other.id
    JOIN endpoint_usages own USING (endpoint)
    WHERE other."dispatchId" IS NOT NULL
    UNION SELECT id FROM jobs
    WHERE kind = 'FETCH_GAMES' AND EXISTS (SELECT 1 FROM jobs WHERE kind = 'FETCH_GAMES' AND "dispatchId" IS NOT NULL)`;
  return new Set(rows.map(({ id }) => id));
}

/** Null if the job has been skipped, or is no longer ready. It stays queued until its runner shows the ticket. */
export function claim(
  lab: Lab,
  { id, datasetId }: Job,
  destination: Pick<Dispatch, "executor" | "serverUrl" | "devices">,
): Promise<Claim | null> {
  return JobGraph.change(lab, datasetId, async (graph) => {
    const { db } = graph;
    // Jobs of different datasets and executors can want the same endpoint.
    await db.sql`SELECT pg_advisory_xact_lock(hashtext('studentsim-lab claims'))`;
    const job = await ready(db).andWhere("job.id = :id", { id }).getOne();
    if (!job || (await waitingForEndpoints(db)).has(id)) return null;
    const reason = await JOB_HANDLERS[job.kind].reasonToSkip?.(db, job);
    if (reason) return graph.move(job, "SKIPPED", { phase: reason }).then(() => null);

    if (job.checkpointedAt === null) await db.delete(CurvePoint, { jobId: id });
    const { secret: ticket, secretHash: ticketHash } = newSecret();
    const dispatch = await db.save(
      db.create(Dispatch, { ...destination, ticketHash, endsWithServer: lab.address.isTemporary, handle: null }),
    );
    await graph.move(job, "QUEUED", { attempt: job.attempt + 1, dispatchId: dispatch.id, phase: "Starting." });
    return { job, dispatch, ticket };
  });
}

/** Shows why a queued job waits, unless it has moved on since it was read. */
export async function explainWait(lab: Lab, job: Job, reason: string): Promise<void> {
  if (job.phase === reason) return;
  await lab.db.update(Job, { id: job.id, status: job.status, attempt: job.attempt }, { phase: reason });
  lab.jobEvents.emit("change", job);
}
