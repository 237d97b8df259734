/** Takes jobs back to before they ran, which nothing but an erasure does. */
import { type EntityManager, In } from "typeorm";
import { EvaluationRun } from "../evaluations/evaluation-run.ts";
import { StudentResult } from "../evaluations/student-result.ts";
import { Job } from "../jobs/job.ts";
import { appendLog } from "../jobs/log-line.ts";
import { idsOf } from "./fallout.ts";
import { OUTDATED, withoutMark } from "./marks.ts";

/** A runner that holds one of them is killed, and can write nothing more. Call it inside `JobGraph.change`. */
export async function rewind(
  db: EntityManager,
  jobs: Job[],
  status: "QUEUED" | "CANCELLED",
  why: string,
): Promise<void> {
  const ending = status === "CANCELLED" ? { phase: why } : { finishedAt: null, phase: null };
  const released = { secretHash: null, dispatchId: null, error: null, stopCause: null, stops: {}, progress: 0 };
  await db.update(Job, { id: In(idsOf(jobs)) }, { status, ...ending, ...released });
  for (const job of jobs) await appendLog(db, job, [why]);
}

export async function dropCheckpoints(db: EntityManager, jobs: Job[]): Promise<void> {
  await db.update(Job, { id: In(idsOf(jobs)) }, { checkpoint: null, checkpointFileIds: [], checkpointedAt: null });
}

export const inHand = (jobs: Job[]): Job[] => jobs.filter(({ dispatchId }) => dispatchId !== null);

export async function evaluateAgain(db: EntityManager, jobs: Job[], why: string): Promise<void> {
  for (const run of await db.findBy(EvaluationRun, { jobId: In(idsOf(jobs)) })) {
    await db.delete(StudentResult, { runId: run.id });
    await db.update(EvaluationRun, run.id, { metrics: null, warning: withoutMark(run.warning, OUTDATED) });
  }
  await rewind(db, jobs, "QUEUED", why);
}
