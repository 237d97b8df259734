/** The rows and files that are a person's own in one dataset. */
import { In } from "typeorm";
import type { ChessRecord } from "../../core/domains/chess/problem.ts";
import { isUnattributed } from "../../core/erasure/roster.ts";
import { sum } from "../../core/statistics/descriptive.ts";
import type { AnswerLog } from "../../core/tracing/answer-log.ts";
import { readStoredLog } from "../../formats/answer-logs/stored-log.ts";
import { Adapter } from "../adapters/adapter.ts";
import { pseudonymOf } from "../datasets/pseudonym.ts";
import { CachedReply } from "../endpoints/cached-reply.ts";
import { StudentResult } from "../evaluations/student-result.ts";
import { readJsonLines } from "../files/json-lines.ts";
import type { Job } from "../jobs/job.ts";
import { positionKey, StudyPosition } from "../studies/study-position.ts";
import { TutorResult } from "../tutoring/tutor-condition.ts";
import type { Holding } from "./erasure.ts";
import type { Place, Store } from "./places.ts";

export interface Belongings {
  adapters: Adapter[];
  results: StudentResult[];
  tutorResults: TutorResult[];
  positions: StudyPosition[];
  /** The dataset's answer log, with their histories alone. */
  log: AnswerLog | null;
}

/** A study does not say whose a position is, so theirs are those in which they made that very move. */
async function positionsOf({ db, files }: Store, { dataset, students }: Place): Promise<StudyPosition[]> {
  if (dataset.domain !== "chess" || students.length === 0) return [];
  const moves = new Set<string>();
  for (const { file } of students.flatMap(({ train, test }) => [train, test])) {
    for (const record of await readJsonLines<ChessRecord>(files, file)) {
      const wrongMove = record.kind === "single" ? record.answer : record.wrongAnswer;
      moves.add(positionKey({ fen: record.problem.fen, wrongMove }));
    }
  }
  return (await db.find(StudyPosition)).filter((position) => moves.has(positionKey(position)));
}

async function logOf({ files }: Store, { dataset: { answerLog }, logged }: Place): Promise<AnswerLog | null> {
  if (!answerLog) return null;
  const log = await readStoredLog(files.stream(answerLog.file));
  return { ...log, students: logged.map(({ place }) => log.students[place]) };
}

export async function belongingsIn(store: Store, place: Place): Promise<Belongings> {
  const theirs = { where: { studentId: In(place.students.map(({ id }) => id)) }, order: { serial: "ASC" } } as const;
  return {
    adapters: await store.db.find(Adapter, theirs),
    results: await store.db.find(StudentResult, theirs),
    tutorResults: await store.db.find(TutorResult, theirs),
    positions: await positionsOf(store, place),
    log: await logOf(store, place),
  };
}

export const pseudonymsIn = ({ dataset, students, logged }: Place): string[] => [
  ...students.map(({ pseudonym }) => pseudonym),
  ...logged.map(({ place }) => pseudonymOf(place, dataset.studentCount)),
];

export async function holdingOf({ db }: Store, place: Place, own: Belongings, withdrawn: Job[]): Promise<Holding> {
  const { dataset, students, entries } = place;
  return {
    datasetId: dataset.id,
    pseudonyms: pseudonymsIn(place),
    answers: sum([
      ...students.map(({ train, test }) => train.singleTurn + test.singleTurn),
      ...(own.log?.students.map(({ item }) => item.length) ?? []),
    ]),
    poolAnswers: dataset.pool && isUnattributed(entries) ? null : sum(entries.map((entry) => entry.poolAnswers ?? 0)),
    adapters: own.adapters.length,
    results: own.results.length + own.tutorResults.length,
    studyPositions: own.positions.length,
    cachedReplies: await db.countBy(CachedReply, { datasetId: dataset.id }),
    withdrawnJobs: withdrawn.map(({ name }) => name),
  };
}
