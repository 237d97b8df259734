import type { MathProblem, MathRecord } from "../../../../core/domains/math/problem.ts";
import type { DraftOptions, ImportOptions, Reading } from "../../../../core/jobs/import.ts";
import { readAnswers } from "../../../../formats/math/read-answers.ts";
import type { SourceFile } from "../../../../formats/source-file.ts";
import type { DatasetDraft } from "../../datasets/draft.ts";
import type { JobContext } from "../../job-context.ts";
import { PoolAnswers } from "./choices.ts";
import { chooseCohort } from "./cohort.ts";
import { poolNotes, problemNotes, splitNotes } from "./notes.ts";
import { correctionOf, posedTo, recordsOf } from "./records.ts";

/** About half of all answers are mistakes, and each of those has a guided record too. */
const RECORDS_PER_ANSWER = 1.5;

export async function survey(files: SourceFile[], options: ImportOptions): Promise<Reading> {
  return (await readAnswers(files, options.columns)).reading;
}

export async function draft(
  files: SourceFile[],
  options: DraftOptions,
  context: JobContext,
): Promise<DatasetDraft<MathProblem>> {
  const { seed } = options;
  const table = await readAnswers(files, options.columns, (share) => context.progress(share, "Reading answers"));
  await context.progress(1, "Choosing students");
  for (const name of table.students.keys()) if (options.admits?.(name) === false) table.students.delete(name);
  const { students, pool } = chooseCohort(table.students, options);
  const pooled = pool.flatMap(({ train }) => train);
  const answers = new PoolAnswers(pooled);
  function* poolRecords(): Generator<MathRecord> {
    for (const learner of pool) yield* recordsOf(learner, "train", answers, seed);
  }

  const tests = students.flatMap((student) => posedTo(student, "test", answers, seed));
  const freeAnswers = students.flatMap(({ test }) => test).filter(({ problem }) => problem.options.length === 0);
  const answerCount = students.reduce((sum, { train, test }) => sum + train.length + test.length, pooled.length);
  return {
    report: {
      ...table.reading,
      trainRecords: Math.min(...students.map(({ train }) => train.length)),
      testRecords: Math.min(...students.map(({ test }) => test.length)),
      guidanceSources: tests.some((posed) => correctionOf(posed) !== null) ? ["answer key"] : [],
      notes: [
        ...splitNotes(students, seed),
        ...poolNotes(pooled.length, table.students.size - pool.length),
        ...problemNotes(tests, freeAnswers.length),
      ],
    },
    pool: poolRecords(),
    poolNumbers: new Map(pool.map(({ name, number }) => [name, number])),
    students: students.map((student) => ({
      name: student.name,
      rating: null,
      train: recordsOf(student, "train", answers, seed),
      test: recordsOf(student, "test", answers, seed),
    })),
    size: Math.round(answerCount * RECORDS_PER_ANSWER),
  };
}
