/** Files of corrected essays in, a pool and each student's train and test records out. */
import { MODES } from "../../../../core/domains/l2/guidance.ts";
import type { EssayProblem, EssayRecord } from "../../../../core/domains/l2/problem.ts";
import type { DraftOptions } from "../../../../core/jobs/import.ts";
import { Random } from "../../../../core/random.ts";
import type { Essay } from "../../../../formats/l2/essay.ts";
import { readEssays } from "../../../../formats/l2/read-essays.ts";
import type { Importer } from "../domain-work.ts";
import { chooseStudents, type Student } from "./cohort.ts";
import { type Learner, MIN_PART_WORDS, rankLearners } from "./learners.ts";
import { recordsOf } from "./records.ts";

type Share = Pick<Student, "learner" | "train">;

/** No more learners join the pool once the others have given it this many texts. */
const POOL_TEXTS = 10_000;
const READ_END = 0.9;

export const essayImporter: Importer<EssayProblem> = {
  survey: async (files) => (await readEssays(files)).reading,

  async draft(files, options: DraftOptions, context) {
    const { essays, reading } = await readEssays(files, (done) => context.progress(done * READ_END, "Reading texts"));
    await context.progress(READ_END, "Choosing students");
    const learners = rankLearners(essays.filter(({ learner }) => options.admits?.(learner) !== false));
    const students = chooseStudents(learners, options);
    const pool = [...students, ...otherLearners(learners, students, options.seed)];
    const texts = [
      ...pool.flatMap(({ train }) => train),
      ...students.flatMap(({ train, test }) => [...train, ...test]),
    ];
    return {
      report: {
        ...reading,
        trainRecords: Math.min(...students.map(({ train }) => train.length)),
        testRecords: Math.min(...students.map(({ test }) => test.length)),
        guidanceSources: texts.some(hasEdits) ? ["annotations"] : [],
        notes: notesOn(students),
      },
      pool: poolRecords(pool),
      poolNumbers: new Map(pool.map(({ learner }, number) => [learner.name, number])),
      students: students.map(({ learner, train, test }) => ({
        name: learner.name,
        rating: null,
        train: recordsOf(learner, train),
        test: recordsOf(learner, test),
      })),
      size: texts.reduce((total, { edits }) => total + 1 + edits.length * MODES.length, 0),
    };
  },
};

function otherLearners(learners: Learner[], students: Student[], seed: number): Share[] {
  const chosen = new Set(students.map(({ learner }) => learner));
  const shares: Share[] = [];
  let size = 0;
  for (const learner of new Random(seed, "pool").shuffle(learners.filter((other) => !chosen.has(other)))) {
    if (size >= POOL_TEXTS) break;
    shares.push({ learner, train: learner.texts });
    size += learner.texts.length;
  }
  return shares;
}

function* poolRecords(pool: Share[]): Generator<EssayRecord> {
  for (const [number, { learner, train }] of pool.entries()) {
    for (const record of recordsOf(learner, train))
      yield { ...record, problem: { ...record.problem, learner: number } };
  }
}

function hasEdits({ edits }: Essay): boolean {
  return edits.length > 0;
}

/** Viewers see these, so they name no learner and no file. */
function notesOn(students: Student[]): string[] {
  const note = (applies: (student: Student) => boolean, say: (who: string) => string): string[] => {
    const { length } = students.filter(applies);
    return length > 0 ? [say(`${length} of ${students.length} students`)] : [];
  };
  return [
    ...note(
      ({ learner }) => learner.inParts,
      (who) =>
        `For ${who} there is only one text or chat. It was cut in order, between sentences or turns, into parts of ` +
        `at least ${MIN_PART_WORDS} words. Train and test parts thus share a subject and a sitting.`,
    ),
    ...note(
      ({ learner }) => !learner.inParts && learner.texts.some(({ time }) => time === null),
      (who) => `Some texts have no date, for ${who}. They count as the oldest, in the order read.`,
    ),
    ...note(
      ({ test }) => test.some(({ topic }) => topic === null),
      (who) => `Test texts have no topic, for ${who}, so a language model is asked the same thing for each of them.`,
    ),
    ...note(
      ({ test }) => !test.some(hasEdits),
      (who) => `No correction is known in the test texts of ${who}, so only their fidelity is measured.`,
    ),
  ];
}
