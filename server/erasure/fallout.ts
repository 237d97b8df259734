/** Which of a dataset's jobs have seen a person's data, or anything that was learned from it. */
import { ArrayOverlap, type EntityManager, In } from "typeorm";
import { Adapter } from "../adapters/adapter.ts";
import { Job } from "../jobs/job.ts";
import type { JobKind } from "../jobs/job-kind.ts";
import { TracingFold } from "../tracing/tracing-run.ts";
import { TutorCondition } from "../tutoring/tutor-condition.ts";
import { TutorTraining } from "../tutoring/tutor-training.ts";
import type { Place } from "./places.ts";

interface Learner {
  /** Whether it learns from the pool or the answer log, whatever its settings. */
  usesSharedData: boolean;
  /** Deletes the rows that the job saved. Its files go with its success. */
  forget(db: EntityManager, job: Job): Promise<unknown>;
}

async function forgetAdapters(db: EntityManager, { id, kind }: Job): Promise<void> {
  // A training that names no adapter takes its experiment's pooled one, and so will find the retrained one.
  if (kind === "TRAIN_POOLED") {
    await db.sql`UPDATE tutor_trainings SET "adapterId" = NULL WHERE "adapterId" IN (SELECT id FROM adapters WHERE "jobId" = ${id})`;
  }
  await db.delete(Adapter, { jobId: id });
}

async function forgetFold(db: EntityManager, { id, tracingId }: Job): Promise<void> {
  await db.update(TracingFold, { jobId: id }, { result: null, scores: null });
  await db.sql`UPDATE tracing_runs SET metrics = NULL, differences = '{}' WHERE "tracingId" = ${tracingId}`;
}

const forgetPart =
  (part: "episodes" | "gates" | "auditor"): Learner["forget"] =>
  (db, job) =>
    db.update(TutorTraining, { id: job.tutorTrainingId }, { [part]: null });

const forgetTutor: Learner["forget"] = (db, job) =>
  db.update(TutorCondition, { trainJobId: job.id }, { trained: null });

const forgetChecks: Learner["forget"] = (db, { id }) =>
  db.sql`DELETE FROM tutor_results WHERE "conditionId" IN (SELECT id FROM tutor_conditions WHERE "checkJobId" = ${id})`;

/** Null is a job that leaves no model behind. A new kind of job must say which it is. */
export const LEARNERS: Record<JobKind, Learner | null> = {
  IMPORT: null,
  FETCH_GAMES: null,
  ERASE: null,
  EVALUATE: null,
  EXPORT_ONNX: null,
  TRAIN_POOLED: { usesSharedData: true, forget: forgetAdapters },
  TRAIN_NAIVE: { usesSharedData: true, forget: forgetAdapters },
  TRAIN_STUDENTS: { usesSharedData: false, forget: forgetAdapters },
  // Nobody can tell what these were trained on, so the pool is assumed.
  REGISTER_ADAPTERS: { usesSharedData: true, forget: forgetAdapters },
  COMMAND: { usesSharedData: false, forget: forgetAdapters },
  TRACE: { usesSharedData: true, forget: forgetFold },
  SCORE_POSITIONS: { usesSharedData: true, forget: forgetPart("episodes") },
  TRAIN_GATES: { usesSharedData: false, forget: forgetPart("gates") },
  TRAIN_AUDITOR: { usesSharedData: true, forget: forgetPart("auditor") },
  FIT_TUTOR: { usesSharedData: true, forget: forgetTutor },
  REINFORCE_TUTOR: { usesSharedData: false, forget: forgetTutor },
  CHECK_TUTOR: { usesSharedData: false, forget: forgetChecks },
};

export interface Fallout {
  /** Their logs and checkpoints may hold something of the person. */
  exposed: Job[];
  /** They succeeded, and what they made has learned from the person. */
  withdrawn: Job[];
  /** Evaluations that succeeded with something that is withdrawn, or with the old pool. */
  outdated: Job[];
}

export const idsOf = (jobs: Job[]): string[] => jobs.map(({ id }) => id);

/** `isShared` says whether the pool or the answer log holds them. `alsoTainted` are jobs to withdraw in any case. */
export async function falloutOf(
  db: EntityManager,
  { dataset, students }: Place,
  isShared: boolean,
  alsoTainted: string[] = [],
): Promise<Fallout> {
  const jobs = await db.find(Job, { where: { datasetId: dataset.id }, order: { serial: "ASC" } });
  const readersOf = async (fileIds: string[]): Promise<Set<string>> =>
    new Set(idsOf(await db.findBy(Job, { datasetId: dataset.id, readableFileIds: ArrayOverlap(fileIds) })));
  const shared = dataset.pool?.file ?? dataset.answerLog?.file;
  const readShared = await readersOf(shared && isShared ? [shared.id] : []);
  const readTrain = await readersOf(students.map(({ train }) => train.file.id));
  const readTest = await readersOf(students.map(({ test }) => test.file.id));
  const pooled = await db.findBy(Adapter, { jobId: In([...readTrain, ...readTest]), kind: In(["POOLED", "NAIVE"]) });

  // A job comes after those that it depends on, so one pass finds all that descend from another.
  const tainted = new Set([...alsoTainted, ...pooled.map(({ jobId }) => jobId)]);
  for (const { id, kind, dependencyIds, tutorTrainingId } of jobs) {
    const hasLearned =
      readShared.has(id) ||
      (isShared && LEARNERS[kind]?.usesSharedData) ||
      (tutorTrainingId !== null && readTrain.has(id));
    if (kind !== "ERASE" && (hasLearned || dependencyIds.some((other) => tainted.has(other)))) tainted.add(id);
  }
  const succeeded = jobs.filter(({ id, status }) => tainted.has(id) && status === "SUCCEEDED");
  const isExposed = ({ id, kind }: Job): boolean =>
    tainted.has(id) ||
    readTrain.has(id) ||
    readTest.has(id) ||
    kind === "IMPORT" ||
    (students.length > 0 && (kind === "CHECK_TUTOR" || kind === "REGISTER_ADAPTERS" || kind === "COMMAND"));
  return {
    exposed: jobs.filter((job) => job.kind !== "ERASE" && isExposed(job)),
    withdrawn: succeeded.filter(({ kind }) => LEARNERS[kind]),
    outdated: succeeded.filter(({ kind }) => kind === "EVALUATE"),
  };
}
