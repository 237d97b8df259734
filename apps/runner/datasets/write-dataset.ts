import { createHash } from "node:crypto";
import { DOMAIN_RULES } from "../../../core/domains/index.ts";
import { poolNumberOf } from "../../../core/erasure/roster.ts";
import { InputError } from "../../../core/input-error.ts";
import type { ImportInput, ImportResult } from "../../../core/jobs/import.ts";
import { describeLeak, inflatesScores, LeakageCheck } from "../../../core/leakage.ts";
import type { LearnerRecord } from "../../../core/records.ts";
import type { JobContext } from "../job-context.ts";
import { readJsonLines, writeJsonLines } from "../json-lines.ts";
import { Doorkeeper } from "./doorkeeper.ts";
import type { DatasetDraft, Records } from "./draft.ts";

type AnyRecord = LearnerRecord<unknown>;
type Written = { split: ImportResult["pool"]; textHash: string };

const RECORDS_PER_REPORT = 5000;

const hashOf = (sets: Written[]): string =>
  createHash("sha256")
    .update(sets.map(({ textHash }) => textHash).join(""))
    .digest("hex");

/** Checks a draft for leakage, stores it and hashes it. Only one student's records are in memory at a time. */
export async function writeDataset(
  draft: DatasetDraft<unknown>,
  { domain, options, roster: original }: Pick<ImportInput, "domain" | "options" | "roster">,
  context: JobContext,
  door = new Doorkeeper(domain),
): Promise<ImportResult> {
  let done = 0;
  async function write(records: Records<unknown>, inspect: (record: AnyRecord) => unknown): Promise<Written> {
    const counts = { single: 0, guided: 0 };
    const { file, textHash } = await writeJsonLines(context, records, (record) => {
      counts[record.kind]++;
      inspect(record);
      return ++done % RECORDS_PER_REPORT === 0 ? context.progress(done / draft.size, "Writing records") : undefined;
    });
    return { split: { file, singleTurn: counts.single, guided: counts.guided }, textHash };
  }

  const check = new LeakageCheck(DOMAIN_RULES[domain]);
  const tests: Written[] = [];
  for (const [student, { test }] of draft.students.entries())
    tests.push(await write(test, (record) => check.addTest(student, record)));
  const trains: Written[] = [];
  for (const [student, { train }] of draft.students.entries()) {
    const records: AnyRecord[] = [];
    trains.push(await write(train, (record) => records.push(record)));
    check.checkTrain(student, records, await readJsonLines(context, tests[student].split.file));
  }
  const poolAnswers = new Map<number, number>();
  const pool = await write(draft.pool, (record) => {
    check.checkPool(record);
    const number = poolNumberOf(record);
    if (number !== undefined && record.kind === "single") poolAnswers.set(number, (poolAnswers.get(number) ?? 0) + 1);
  });

  const { leaks } = check;
  const serious = leaks.filter(inflatesScores).map(describeLeak);
  if (serious.length > 0 && !options.allowLeakage) {
    const advice = "Scores on it would be too good. Mend the files, or import them with --allow-leakage.";
    throw new InputError(`This dataset leaks. ${serious.join(" ")} ${advice}`);
  }
  const roster = original ? await readJsonLines(context, original) : door.roster(draft.poolNumbers, poolAnswers);
  return {
    contentHash: hashOf([pool, ...trains.flatMap((train, student) => [train, tests[student]])]),
    testHash: hashOf(tests),
    report: door.annotate({ ...draft.report, leakage: leaks.map(describeLeak) }),
    roster: (await writeJsonLines(context, roster)).file,
    leftOut: door.leftOut,
    pool: pool.split,
    students: draft.students.map(({ name, rating }, student) => ({
      name,
      rating,
      train: trains[student].split,
      test: tests[student].split,
    })),
  };
}
