/** Chooses the students, and tests each on their latest texts. */
import { InputError, quote } from "../../../../core/input-error.ts";
import type { ImportOptions } from "../../../../core/jobs/import.ts";
import type { Essay } from "../../../../formats/l2/essay.ts";
import { type Learner, MIN_PART_WORDS } from "./learners.ts";

export interface Student {
  learner: Learner;
  train: Essay[];
  test: Essay[];
}

const USUAL = { students: 30, trainRecords: 100, testRecords: 30 };
const TEST_SHARE = 0.3;

export function chooseStudents(learners: Learner[], options: ImportOptions): Student[] {
  if (learners.length === 1) {
    throw new InputError(
      `All the text counts as one learner's, ${describe(learners[0])}, and a comparison needs at least two. ` +
        "M2 and brat name no writers, so give each learner a file of their own, or use JSON Lines",
    );
  }
  const { studentNames, studentCount, trainRecords = 1, testRecords = 1 } = options;
  const hasEnough = ({ texts }: Learner): boolean => texts.length >= trainRecords + testRecords;
  const need = `${trainRecords + testRecords} texts, or parts of one text with ${MIN_PART_WORDS} words each`;

  if (studentNames) {
    const named = [...new Set(studentNames.map((name) => findLearner(learners, name)))];
    const short = named.find((learner) => !hasEnough(learner));
    if (short) throw new InputError(`${describe(short)} has too little text. A student needs ${need}`);
    return named.map((learner) => split(learner, options));
  }
  const eligible = learners.filter(hasEnough);
  if (eligible.length < (studentCount ?? 1)) {
    const shortfall = eligible.length === 0 ? "No learner has" : `Only ${eligible.length} of the learners can give`;
    throw new InputError(`${shortfall} what a student needs: ${need}. ${describeBusiest(learners)}`);
  }
  return eligible.slice(0, studentCount ?? USUAL.students).map((learner) => split(learner, options));
}

function split(learner: Learner, { trainRecords, testRecords }: ImportOptions): Student {
  const { texts } = learner;
  const spare = texts.length - (trainRecords ?? 1);
  const tested = testRecords ?? Math.min(USUAL.testRecords, spare, Math.round(texts.length * TEST_SHARE));
  return {
    learner,
    train: texts.slice(0, -tested).slice(-(trainRecords ?? USUAL.trainRecords)),
    test: texts.slice(-tested),
  };
}

/** A learner who is named after a file's path can be asked for by the end of it. */
function findLearner(learners: Learner[], wanted: string): Learner {
  const exact = learners.find(({ name }) => name === wanted);
  const found = exact ? [exact] : learners.filter(({ name }) => name.endsWith(`/${wanted}`));
  if (found.length === 0) throw new InputError(`No learner is named ${quote(wanted)}. ${describeBusiest(learners)}`);
  if (found.length > 1) throw new InputError(`${quote(wanted)} could be ${found[0].name} or ${found[1].name}`);
  return found[0];
}

function describe({ name, words }: Learner): string {
  return `${name} (${words} words)`;
}

function describeBusiest(learners: Learner[]): string {
  return `The most text is by ${learners.slice(0, 3).map(describe).join(", ")}`;
}
