/** What becomes of results, studies and jobs once a person has left a dataset. */

import { type EntityManager, In } from "typeorm";
import { groupBy } from "../../core/collections.ts";
import { summarize } from "../../core/comparison/run-summary.ts";
import { CommandRun } from "../commands/command-run.ts";
import { insertAll } from "../database/row.ts";
import { EvaluationRun } from "../evaluations/evaluation-run.ts";
import { StudentResult } from "../evaluations/student-result.ts";
import { CurvePoint } from "../jobs/curves.ts";
import { Job } from "../jobs/job.ts";
import { appendLog, LogLine } from "../jobs/log-line.ts";
import { Simulator } from "../simulators/simulator.ts";
import { borrowsHistory } from "../simulators/simulator-weights.ts";
import { logEvent } from "../studies/study-event.ts";
import { withStudy } from "../studies/study-lock.ts";
import { StudyPosition } from "../studies/study-position.ts";
import { TrackedRun } from "../tracking/tracked-run.ts";
import { Withdrawal } from "./erasure.ts";
import { type Fallout, idsOf, LEARNERS } from "./fallout.ts";
import { OUTDATED, RECOMPUTED, withMark } from "./marks.ts";
import { dropCheckpoints, evaluateAgain, inHand, rewind } from "./rewind.ts";

export const STOPPED = "Stopped by an erasure. It starts afresh without that person.";
const WITHDRAWN = "Withdrawn: it had learned from someone who was erased. Retrain to make it anew.";

export async function settleJobs(db: EntityManager, { exposed, withdrawn, outdated }: Fallout): Promise<void> {
  const exposedIds = In(idsOf(exposed));
  await db.delete(LogLine, { jobId: exposedIds });
  // A script may have logged any student's scores, under any name.
  await db.delete(TrackedRun, { jobId: exposedIds });
  await dropCheckpoints(db, exposed);
  await db.update(Job, { id: exposedIds, status: "FAILED" }, { error: "The message was deleted in an erasure." });
  await db.sql`UPDATE jobs SET error = NULL WHERE id = ANY(${idsOf(exposed)}) AND status <> 'FAILED'`;
  for (const job of exposed.filter(({ attempt }) => attempt > 0)) {
    await appendLog(db, job, ["The log up to here was deleted in an erasure."]);
  }
  await rewind(db, inHand(exposed), "QUEUED", STOPPED);

  for (const job of withdrawn) await LEARNERS[job.kind]?.forget(db, job);
  const byStudent = exposed.filter(({ kind }) => kind === "TRAIN_STUDENTS" || kind === "COMMAND");
  await db.delete(CurvePoint, { jobId: In(idsOf([...withdrawn, ...byStudent])) });
  await rewind(db, withdrawn, "CANCELLED", WITHDRAWN);
  const reporterIds = (await db.findBy(CommandRun, { jobId: In(idsOf(withdrawn)) })).map((run) => run.reporterId);
  const measured = [{ jobId: In(idsOf(outdated)) }, { simulatorId: In(reporterIds) }];
  for (const { id, warning } of await db.findBy(EvaluationRun, measured)) {
    await db.update(EvaluationRun, id, { warning: withMark(warning, OUTDATED) });
  }
  const waiting = idsOf([...withdrawn, ...outdated]).map((jobId) => ({ jobId }));
  await insertAll(db, Withdrawal, waiting);
}

/** Call it once the person's own results have been deleted. */
export async function recomputeRuns(db: EntityManager, runIds: string[]): Promise<void> {
  for (const run of await db.findBy(EvaluationRun, { id: In(runIds) })) {
    const others = await db.find(StudentResult, { where: { runId: run.id }, order: { serial: "ASC" } });
    await db.update(EvaluationRun, run.id, { metrics: summarize(others), warning: withMark(run.warning, RECOMPUTED) });
    // Somebody in such a run answered with the person's history and adapter, and now needs another's.
    if (run.jobId && borrowsHistory(await db.findOneByOrFail(Simulator, { id: run.simulatorId }))) {
      await evaluateAgain(
        db,
        await db.findBy(Job, { id: run.jobId }),
        "Queued again: it had lent out an erased student.",
      );
      await db.delete(Withdrawal, { jobId: run.jobId });
    }
  }
}

export async function removeFromStudies(db: EntityManager, positions: StudyPosition[], by: string): Promise<void> {
  for (const [studyId, own] of groupBy(positions, (position) => position.studyId)) {
    await withStudy(db, studyId, async (transaction, study) => {
      await transaction.delete(StudyPosition, { id: In(own.map(({ id }) => id)) });
      // An annotator's items are numbered without gaps. The detour below zero keeps each number unique on the way.
      await transaction.sql`UPDATE assignments SET number = -number WHERE "studyId" = ${studyId}`;
      await transaction.sql`
        UPDATE assignments SET number = ranked.place FROM (
          SELECT id, row_number() OVER (PARTITION BY "annotatorId" ORDER BY number DESC) AS place
          FROM assignments WHERE "studyId" = ${studyId}
        ) ranked WHERE ranked.id = assignments.id`;
      await logEvent(transaction, study, by, `Erased a student. Positions deleted with their ratings: ${own.length}.`);
    });
  }
}
