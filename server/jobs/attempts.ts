/** The life of one attempt, from its beginning to its end. Every write checks that the attempt still holds the job. */
import type { EntityManager } from "typeorm";
import type { Report } from "../../core/jobs/protocol.ts";
import { Dispatch } from "../executors/dispatch.ts";
import { parsed, Refusal } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { hashSecret } from "../secrets.ts";
import { dropCheckpoint, replaceCheckpoint } from "./checkpoints.ts";
import { appendPoints } from "./curves.ts";
import { Job, type StopCause } from "./job.ts";
import { JobGraph } from "./job-graph.ts";
import { JOB_HANDLERS } from "./job-handlers.ts";
import { appendLog, storable } from "./log-line.ts";
import { keepResult } from "./reuse.ts";

export const attemptIsOver = (): Refusal => new Refusal("UNAUTHENTICATED", "This attempt no longer holds its job.");

/** Resolves to null if the attempt no longer held the job. */
function whileHeld<Result>(
  lab: Lab,
  { id, datasetId, dispatchId }: Job,
  change: (graph: JobGraph, job: Job) => Promise<Result>,
): Promise<Result | null> {
  return JobGraph.change(lab, datasetId, async (graph) => {
    const job = dispatchId && (await graph.db.findOneBy(Job, { id, dispatchId }));
    return job ? change(graph, job) : null;
  });
}

/** The first runner to show the ticket gets the job, under a secret of its own making. It may ask twice. */
export async function begin(lab: Lab, ticket: string, secret: string): Promise<void> {
  const dispatch = await lab.db.findOneBy(Dispatch, { ticketHash: hashSecret(ticket) });
  const attempt = dispatch && (await lab.db.findOneBy(Job, { dispatchId: dispatch.id }));
  if (!attempt) throw attemptIsOver();
  const secretHash = hashSecret(secret);
  const job = await whileHeld(lab, attempt, async (graph, job) => {
    if (job.status === "RUNNING") return job;
    const now = new Date();
    const fresh = {
      startedAt: now,
      heartbeatAt: now,
      stopCause: null,
      error: null,
      reusedFromId: null,
      phase: "Starting",
    };
    return graph.move(job, "RUNNING", { ...fresh, secretHash, dispatchId: job.dispatchId });
  });
  if (job?.secretHash !== secretHash) throw attemptIsOver();
}

async function renewLease(db: EntityManager, { id, attempt }: Job, fields?: Partial<Job>): Promise<void> {
  const held = { id, attempt, status: "RUNNING" as const };
  if (!(await db.update(Job, held, { heartbeatAt: new Date(), ...fields })).affected) throw attemptIsOver();
}

export async function recordReport(lab: Lab, job: Job, { progress, logs, points }: Report): Promise<void> {
  await lab.db.transaction(async (db) => {
    await renewLease(db, job, progress && { progress: progress.fraction, phase: storable(progress.phase) });
    await appendLog(db, job, logs);
    await appendPoints(db, job.id, points);
  });
  if (progress || logs.length > 0 || points.length > 0) lab.jobEvents.emit("change", job);
}

export async function recordCheckpoint(lab: Lab, job: Job, state: object): Promise<void> {
  const released = await lab.db.transaction(async (db) => {
    await renewLease(db, job);
    return replaceCheckpoint(db, job, state);
  });
  await lab.files.remove(released);
}

export async function succeed(lab: Lab, attempt: Job, body: object): Promise<void> {
  const handler = JOB_HANDLERS[attempt.kind];
  const result = parsed(handler.result, body);
  const released = await whileHeld(lab, attempt, async (graph, job) => {
    await handler.save(graph.db, job, result, lab.files);
    await keepResult(graph.db, job, result);
    await graph.move(job, "SUCCEEDED", { progress: 1 });
    return dropCheckpoint(graph.db, job, body);
  });
  if (!released) throw attemptIsOver();
  await lab.files.remove(released);
}

function retriesFor({ configuration: { retries } }: Lab, cause: StopCause): number {
  const allowed: Record<StopCause, number> = {
    PREEMPTED: retries.preempted,
    LOST: retries.lost,
    OUT_OF_MEMORY: retries.outOfMemory,
    TIMED_OUT: retries.timedOut,
    ERROR: retries.error,
    INTERRUPTED: Infinity,
    BAD_INPUT: 0,
    CANCELLED: 0,
  };
  return allowed[cause];
}

export async function stop(lab: Lab, attempt: Job, stopCause: StopCause, message: string): Promise<void> {
  await whileHeld(lab, attempt, (graph, job) => {
    const times = (job.stops[stopCause] ?? 0) + 1;
    const fields = { stopCause, stops: { ...job.stops, [stopCause]: times }, error: storable(message) };
    if (times <= retriesFor(lab, stopCause)) {
      return graph.move(job, "QUEUED", { ...fields, progress: 0 }, `${message} Queued again.`);
    }
    return graph.move(job, stopCause === "CANCELLED" ? "CANCELLED" : "FAILED", fields, message);
  });
}
