/** A job takes the result of a twin, which is a job with the same fingerprint, and so never runs. */
import { randomUUID } from "node:crypto";
import { type EntityManager, In, IsNull, Not } from "typeorm";
import { insertAll } from "../database/row.ts";
import type { FileStore, Link } from "../files/file-store.ts";
import { StoredFile } from "../files/stored-file.ts";
import type { Lab } from "../lab.ts";
import { fileIdsIn } from "./checkpoints.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { Job } from "./job.ts";
import { JobGraph } from "./job-graph.ts";
import { JOB_HANDLERS } from "./job-handlers.ts";
import { appendLog } from "./log-line.ts";

/** An erasure clears the fingerprint of a job that is under way, so that its result is not kept. */
export async function keepResult(db: EntityManager, { id }: Job, result: unknown): Promise<void> {
  await db.sql`UPDATE jobs SET result = ${JSON.stringify(result)} WHERE id = ${id} AND fingerprint IS NOT NULL`;
}

export async function fingerprintsUnderWay(db: EntityManager): Promise<Set<string | null>> {
  const jobs = await db.findBy(Job, { dispatchId: Not(IsNull()), fingerprint: Not(IsNull()) });
  return new Set(jobs.map(({ fingerprint }) => fingerprint));
}

/** The job gets rows and files of its own, so that either of the two can be deleted. */
async function takeResult(graph: JobGraph, files: FileStore, link: Link, job: Job, twin: Job): Promise<void> {
  const { db } = graph;
  const ids = [...new Set(fileIdsIn(twin.result))];
  const originals = await db.findBy(StoredFile, { id: In(ids) });
  if (originals.length < ids.length) throw new Error("One of its files is gone.");
  const copyIds = new Map<string, string>(ids.map((id) => [id, randomUUID()]));
  const handler = JOB_HANDLERS[job.kind];
  const copied = JSON.stringify(twin.result, (key, value) => (key === "id" ? (copyIds.get(value) ?? value) : value));
  const result = handler.result.parse(JSON.parse(copied));

  const owner = { jobId: job.id, attempt: job.attempt };
  await db.update(StoredFile, owner, { attempt: null });
  const copies = originals.map(({ id, sha256, bytes }) => ({ ...owner, id: copyIds.get(id), sha256, bytes }));
  await insertAll(db, StoredFile, copies);
  await handler.save(db, job, result, files);
  await keepResult(db, job, result);
  await db.sql`DELETE FROM curve_points WHERE "jobId" = ${job.id}`;
  await db.sql`INSERT INTO curve_points ("jobId", name, step, value)
    SELECT ${job.id}, name, step, value FROM curve_points WHERE "jobId" = ${twin.id}`;
  const fields = { progress: 1, reusedFromId: twin.id, stopCause: null, error: null, startedAt: null };
  await graph.move(job, "SUCCEEDED", fields, `Took the result of job ${twin.id}, which had the same input.`);
  await link(copyIds);
}

/** The fingerprint is taken afresh, as the job may have waited through an upgrade or an erasure. */
function reuse(lab: Lab, { id, datasetId }: Job, link: Link): Promise<void> {
  return JobGraph.change(lab, datasetId, async (graph) => {
    const { db } = graph;
    const job = await db.findOneBy(Job, { id, status: "QUEUED", dispatchId: IsNull() });
    if (!job) return;
    const handler = JOB_HANDLERS[job.kind];
    const input = (await handler.reasonToSkip?.(db, job)) ? null : await handler.input(db, job, lab.configuration);
    const fingerprint = input && fingerprintOf(job, input);
    await db.update(Job, id, { fingerprint, mayReuse: fingerprint !== null, readableFileIds: fileIdsIn(input) });
    if (!fingerprint) return;
    const twin = await db.findOne(Job, {
      select: { id: true, serial: true, result: true },
      where: { fingerprint, status: "SUCCEEDED", result: Not(IsNull()) },
      order: { serial: "ASC" },
    });
    if (twin) await takeResult(graph, lab.files, link, job, twin);
  });
}

/** Lets each of these ready jobs take a twin's result if it can. Resolves to those that are known to have none yet. */
export async function reuseResults(lab: Lab, ready: Job[]): Promise<Job[]> {
  const { db } = lab;
  const wanted = ready.flatMap(({ mayReuse, fingerprint }) => (mayReuse && fingerprint ? [fingerprint] : []));
  const twins = await db.findBy(Job, { fingerprint: In(wanted), status: "SUCCEEDED", result: Not(IsNull()) });
  const known = new Set(twins.map(({ fingerprint }) => fingerprint));
  const untried = ready.filter(({ mayReuse, fingerprint }) => mayReuse && (!fingerprint || known.has(fingerprint)));
  for (const job of untried) {
    await lab.files
      .withLinks((link) => reuse(lab, job, link))
      .catch(async ({ message }: Error) => {
        await db.update(Job, job.id, { mayReuse: false });
        await appendLog(db, job, [`No earlier result could be taken, so it will run. ${message}`]);
      });
  }
  if (untried.length === 0) return ready;
  const left = await db.findBy(Job, { id: In(ready.map(({ id }) => id)), status: "QUEUED" });
  return ready.flatMap(({ id }) => left.find((job) => job.id === id) ?? []);
}
