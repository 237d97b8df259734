/** Rewrites, without one person, the files that they share with others. The server then swaps them in. */
import { mayBeInPool, ownerTest, type RosterEntry } from "../../../core/erasure/roster.ts";
import type { EraseInput, EraseResult } from "../../../core/jobs/erasure.ts";
import type { FileRef } from "../../../core/jobs/protocol.ts";
import type { LearnerRecord } from "../../../core/records.ts";
import { sum } from "../../../core/statistics/descriptive.ts";
import type { Episode } from "../../../core/tutoring/episode.ts";
import { readStoredLog, storedLines } from "../../../formats/answer-logs/stored-log.ts";
import { personHashOf } from "../../../formats/erasure/person-hash.ts";
import type { JobContext } from "../job-context.ts";
import { readJsonLines, streamJsonLines, writeJsonLines } from "../json-lines.ts";

type AnyRecord = LearnerRecord<unknown>;

async function rewritePool(
  pool: FileRef,
  { students }: EraseInput,
  entries: RosterEntry[],
  context: JobContext,
): Promise<EraseResult["pool"]> {
  if (!mayBeInPool(entries)) return null;
  const train = await Promise.all(students.map(({ train }) => readJsonLines<AnyRecord>(context, train)));
  const isTheirs = ownerTest(entries, train.flat());
  const counts = { single: 0, guided: 0 };
  async function* others(): AsyncGenerator<AnyRecord> {
    for await (const records of streamJsonLines<AnyRecord>(context, pool)) {
      for (const record of records.filter((each) => !isTheirs(each))) {
        counts[record.kind]++;
        yield record;
      }
      await context.progress(0.5, "Rewriting the pool");
    }
  }
  const { file } = await writeJsonLines(context, others());
  return { file, singleTurn: counts.single, guided: counts.guided };
}

async function rewriteLog(
  { log: stored, key, domain, personHash }: EraseInput,
  context: JobContext,
): Promise<EraseResult["log"]> {
  if (!stored) return null;
  await context.progress(0.5, "Rewriting the answer log");
  const names = await readJsonLines<string>(context, stored.names);
  const stays = (_: unknown, place: number): boolean => personHashOf(key, domain, names[place]) !== personHash;
  const log = await readStoredLog(context.read(stored.file));
  const students = log.students.filter(stays);
  return {
    file: (await writeJsonLines(context, storedLines({ ...log, students }))).file,
    names: (await writeJsonLines(context, names.filter(stays))).file,
    students: students.length,
    answers: sum(students.map(({ item }) => item.length)),
  };
}

async function rewriteHeldOut({ heldOut, students }: EraseInput, context: JobContext): Promise<EraseResult["heldOut"]> {
  const rewritten: EraseResult["heldOut"] = [];
  for (const old of heldOut) {
    const episodes = await readJsonLines<Episode>(context, old);
    const kept = episodes.filter(({ studentId }) => students.every(({ id }) => id !== studentId));
    rewritten.push({ replaces: old.id, file: (await writeJsonLines(context, kept)).file, count: kept.length });
  }
  return rewritten;
}

export async function erase(input: EraseInput, context: JobContext): Promise<EraseResult> {
  const roster = input.roster ? await readJsonLines<RosterEntry>(context, input.roster) : [];
  const theirs = roster.filter(({ personHash }) => personHash === input.personHash);
  const others = roster.filter(({ personHash }) => personHash !== input.personHash);
  return {
    roster: theirs.length > 0 ? (await writeJsonLines(context, others)).file : null,
    pool: input.pool && (await rewritePool(input.pool, input, theirs, context)),
    log: await rewriteLog(input, context),
    heldOut: await rewriteHeldOut(input, context),
  };
}
