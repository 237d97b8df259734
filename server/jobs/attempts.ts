/** The life of one attempt, from its claim to its end. Every write checks that the attempt still holds the job. */
import type { Report } from "../../core/jobs/protocol.ts";
import { parsed, Refusal } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { newSecret } from "../secrets.ts";
import { appendPoints, CurvePoint } from "./curves.ts";
import { Job, type StopCause } from "./job.ts";
import { JobGraph } from "./job-graph.ts";
import { JOB_HANDLERS } from "./job-handlers.ts";
import { appendLog, storable } from "./log-line.ts";

const MAX_LOST_IN_A_ROW = 3;

export const attemptIsOver = (): Refusal => new Refusal("UNAUTHENTICATED", "This attempt no longer holds its job.");

function oldestReadyJob({ db }: Lab): Promise<Job | null> {
  const unfinished = `SELECT 1 FROM jobs other WHERE other.id = ANY(job."dependencyIds") AND other.status <> 'SUCCEEDED'`;
  // An endpoint serves one job at a time, so that its limits hold for the whole lab.
  const rival = `SELECT 1 FROM endpoint_usages own JOIN endpoint_usages theirs USING (endpoint)
    JOIN jobs other ON other.id = theirs."jobId" WHERE own."jobId" = job.id AND other.status = 'RUNNING'`;
  return db
    .createQueryBuilder(Job, "job")
    .where(`job.status = 'QUEUED' AND NOT EXISTS (${unfinished}) AND NOT EXISTS (${rival})`)
    .orderBy("job.serial")
    .limit(1)
    .getOne();
}

export async function claimNext(lab: Lab): Promise<{ job: Job; secret: string } | null> {
  for (let ready = await oldestReadyJob(lab); ready; ready = await oldestReadyJob(lab)) {
    const { id, datasetId } = ready;
    const { secret, secretHash } = newSecret();
    const job = await JobGraph.change(lab, datasetId, async (graph) => {
      const job = await graph.db.findOneBy(Job, { id, status: "QUEUED" });
      if (!job) return null;
      const reason = await JOB_HANDLERS[job.kind].reasonToSkip?.(graph.db, job);
      if (reason) return graph.move(job, "SKIPPED", { phase: reason });
      await graph.db.delete(CurvePoint, { jobId: id });
      const now = new Date();
      const fresh = { attempt: job.attempt + 1, startedAt: now, heartbeatAt: now, stopCause: null, error: null };
      return graph.move(job, "RUNNING", { ...fresh, secretHash, phase: "Starting" });
    });
    if (job?.status === "RUNNING") return { job, secret };
  }
  return null;
}

export async function recordReport(lab: Lab, job: Job, { progress, logs, points }: Report): Promise<void> {
  const advance = progress && { progress: progress.fraction, phase: storable(progress.phase) };
  await lab.db.transaction(async (db) => {
    const held = { id: job.id, attempt: job.attempt, status: "RUNNING" as const };
    if (!(await db.update(Job, held, { heartbeatAt: new Date(), ...advance })).affected) throw attemptIsOver();
    await appendLog(db, job, logs);
    await appendPoints(db, job.id, points);
  });
  if (progress || logs.length > 0 || points.length > 0) lab.jobEvents.emit("change", job);
}

/** Resolves to whether the attempt still held the job. */
function end(
  lab: Lab,
  { id, datasetId, attempt }: Job,
  how: (graph: JobGraph, job: Job) => Promise<Job>,
): Promise<boolean> {
  return JobGraph.change(lab, datasetId, async (graph) => {
    const job = await graph.db.findOneBy(Job, { id, attempt, status: "RUNNING" });
    if (job) await how(graph, job);
    return job !== null;
  });
}

export async function succeed(lab: Lab, attempt: Job, body: object): Promise<void> {
  const handler = JOB_HANDLERS[attempt.kind];
  const result = parsed(handler.result, body);
  const wasHeld = await end(lab, attempt, async (graph, job) => {
    await handler.save(graph.db, job, result);
    return graph.move(job, "SUCCEEDED", { progress: 1 });
  });
  if (!wasHeld) throw attemptIsOver();
}

export async function stop(lab: Lab, attempt: Job, stopCause: StopCause, message: string): Promise<void> {
  await end(lab, attempt, (graph, job) => {
    const lostInARow = job.lostInARow + (stopCause === "LOST" ? 1 : 0);
    const triesAgain = stopCause === "INTERRUPTED" || (stopCause === "LOST" && lostInARow < MAX_LOST_IN_A_ROW);
    const fields = { stopCause, lostInARow, error: storable(message) };
    if (triesAgain) return graph.move(job, "QUEUED", { ...fields, progress: 0 }, `${message} Queued again.`);
    return graph.move(job, "FAILED", fields, message);
  });
}
