/** Takes a person out of one dataset. The runner rewrites the shared files, and the rest is one transaction here. */
import { createHash } from "node:crypto";
import { type EntityManager, In } from "typeorm";
import { withoutQuotes } from "../../core/erasure/report.ts";
import { type EraseInput, type EraseResult, eraseResultSchema } from "../../core/jobs/erasure.ts";
import { Dataset } from "../datasets/dataset.ts";
import { Experiment } from "../experiments/experiment.ts";
import { disown, supersede } from "../files/disown.ts";
import { found } from "../graphql/errors.ts";
import { fileIdsIn } from "../jobs/checkpoints.ts";
import { Job } from "../jobs/job.ts";
import type { JobHandler } from "../jobs/job-handler.ts";
import { Student } from "../students/student.ts";
import { TutorTraining } from "../tutoring/tutor-training.ts";
import { belongingsIn, holdingOf, pseudonymsIn } from "./belongings.ts";
import { Erasure, ErasureStep } from "./erasure.ts";
import { falloutOf } from "./fallout.ts";
import { asStudents, type Person, type Place, placeIn } from "./places.ts";
import { recomputeRuns, removeFromStudies, settleJobs } from "./purge-results.ts";
import { Roster } from "./roster.ts";
import { rosterKey } from "./tombstones.ts";
import { dropSubmissions, dropUploads } from "./uploads.ts";

const NOTE = "Someone has been erased from this dataset since its import, and its hashes have changed with that.";

async function subjectOf(db: EntityManager, job: Job): Promise<{ erasure: Erasure; person: Person; dataset: Dataset }> {
  const { erasureId } = await db.findOneByOrFail(ErasureStep, { jobId: job.id });
  const erasure = await db.findOneByOrFail(Erasure, { id: erasureId });
  const person = { domain: erasure.domain, personHash: found(erasure.personHash, "person to erase") };
  return { erasure, person, dataset: await db.findOneByOrFail(Dataset, { id: job.datasetId }) };
}

async function trainingsOn(db: EntityManager, datasetId: string): Promise<TutorTraining[]> {
  const experiments = await db.findBy(Experiment, { datasetId });
  return db.findBy(TutorTraining, { experimentId: In(experiments.map(({ id }) => id)) });
}

/** Resolves to the jobs that scored positions while the runner worked, whose episodes it has therefore not seen. */
async function swapHeldOut(db: EntityManager, datasetId: string, rewritten: EraseResult["heldOut"]): Promise<string[]> {
  const unseen: string[] = [];
  for (const { id, episodes } of await trainingsOn(db, datasetId)) {
    if (!episodes) continue;
    const successor = rewritten.find(({ replaces }) => replaces === episodes.heldOut.file.id);
    if (successor) {
      const { replaces, ...heldOut } = successor;
      await supersede(db, replaces, heldOut.file);
      await db.update(TutorTraining, id, { episodes: { ...episodes, heldOut } });
    } else unseen.push((await db.findOneByOrFail(Job, { tutorTrainingId: id, kind: "SCORE_POSITIONS" })).id);
  }
  return unseen;
}

/** Datasets that were equal stay equal. None equals a fresh import, in which pseudonyms would be dealt anew. */
const chained = (hash: string | null, changes: string[]): string | null =>
  hash && changes.length > 0
    ? createHash("sha256")
        .update([hash, ...changes].join(" "))
        .digest("hex")
    : hash;

async function swapShared(db: EntityManager, place: Place, { roster, pool, log }: EraseResult): Promise<void> {
  const { id, pool: oldPool, answerLog, report, contentHash, testHash, studentCount } = place.dataset;
  const oldRoster = await db.findOneBy(Roster, { datasetId: id });
  if (roster && oldRoster) {
    await supersede(db, oldRoster.file.id, roster);
    await db.update(Roster, oldRoster.id, { file: roster });
  }
  if (pool && oldPool) {
    await supersede(db, oldPool.file.id, pool.file);
    await db.update(Dataset, id, { pool });
  }
  if (log && answerLog) {
    const { students: _, ...changes } = log;
    await supersede(db, answerLog.file.id, log.file);
    await supersede(db, answerLog.names.id, log.names);
    await db.update(Dataset, id, { answerLog: { ...answerLog, ...changes } });
  }
  const gone = pseudonymsIn(place);
  await db.update(Dataset, id, {
    studentCount: studentCount - gone.length,
    contentHash: chained(contentHash, pool ? [...gone, pool.file.sha256] : gone),
    testHash: chained(testHash, gone),
    report: report && withoutQuotes(report, NOTE),
  });
}

export const eraseHandler: JobHandler<EraseResult> = {
  weight: 1,
  result: eraseResultSchema,

  async input(db, job): Promise<EraseInput> {
    const { person, dataset } = await subjectOf(db, job);
    const students = await asStudents(db, dataset.id, person);
    const trainings = students.length > 0 ? await trainingsOn(db, dataset.id) : [];
    return {
      ...person,
      key: await rosterKey(db),
      students: students.map(({ id, train }) => ({ id, train: train.file })),
      roster: (await db.findOneBy(Roster, { datasetId: dataset.id }))?.file ?? null,
      pool: dataset.pool?.file ?? null,
      log: dataset.answerLog && { file: dataset.answerLog.file, names: dataset.answerLog.names },
      heldOut: trainings.flatMap(({ episodes }) => episodes?.heldOut.file ?? []),
    };
  },

  async save(db, job, result, files) {
    const { erasure, person, dataset } = await subjectOf(db, job);
    const place = await placeIn({ db, files }, dataset, person);
    const own = await belongingsIn({ db, files }, place);
    const sizeOf = (split: Dataset["pool"]): number => (split ? split.singleTurn + split.guided : 0);
    const pool = sizeOf(result.pool) < sizeOf(dataset.pool) ? result.pool : null;
    if (result.pool && !pool) await disown(db, [result.pool.file.id]);

    const unseen = place.students.length > 0 ? await swapHeldOut(db, dataset.id, result.heldOut) : [];
    const fallout = await falloutOf(db, place, pool !== null || place.logged.length > 0, unseen);
    const removed = await holdingOf({ db, files }, place, own, fallout.withdrawn);
    await db.update(ErasureStep, { jobId: job.id }, { removed });

    await swapShared(db, place, { ...result, pool });
    await disown(db, fileIdsIn([place.students, own.adapters, own.results, own.tutorResults]));
    await dropUploads(db, dataset.uploadIds);
    await dropSubmissions(db, place);
    await db.delete(Student, { id: In(place.students.map(({ id }) => id)) });
    await db.sql`
      DELETE FROM cached_replies WHERE "datasetId" = ${dataset.id}
        OR "datasetId" IN (SELECT "datasetId" FROM guidance_rewrites JOIN datasets copy ON copy.id = "datasetId"
          WHERE "originalId" = ${dataset.id} AND copy."contentHash" IS NULL)`;
    // These are kept for reuse, and hold every student's scores.
    await db.update(Job, { datasetId: dataset.id }, { fingerprint: null, result: null });
    await settleJobs(db, fallout);
    await recomputeRuns(
      db,
      own.results.map(({ runId }) => runId),
    );
    await removeFromStudies(db, own.positions, erasure.requestedBy);
  },
};
