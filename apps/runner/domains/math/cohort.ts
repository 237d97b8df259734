/** Chooses the students and splits each one's answers. */
import { InputError, quote } from "../../../../core/input-error.ts";
import type { ImportOptions } from "../../../../core/jobs/import.ts";
import { Random } from "../../../../core/random.ts";
import { type Answer, byTime } from "../../../../formats/math/read-answers.ts";

export interface Learner {
  name: string;
  /** Their place among all learners, the busiest first. */
  number: number;
  /** All of a pool learner's answers. */
  train: Answer[];
  test: Answer[];
}

const USUAL_STUDENTS = 30;
const TEST_SHARE = 0.3;
/** Unless a count is asked for, a student has this share of the busiest one's answers, or else plenty. */
const FAIR_SHARE = 0.2;
const PLENTY = 50;
/** Baselines hold the pool in memory, with the text of every question. */
const MAX_POOL_ANSWERS = 500_000;

const byText = (one: string, other: string): number => (one < other ? -1 : Number(one > other));

function sizesFor(answers: number, options: ImportOptions): { train: number; test: number } {
  const test =
    options.testRecords ??
    Math.max(1, Math.min(Math.round(answers * TEST_SHARE), answers - (options.trainRecords ?? 1)));
  return { test, train: options.trainRecords ?? Math.max(1, answers - test) };
}

function canSplit({ train: all }: Learner, options: ImportOptions): boolean {
  const { train, test } = sizesFor(all.length, options);
  return train + test <= all.length;
}

/** Answers of the same time, or of none, are in an order that depends on the seed and not on that of the rows. */
function split(learner: Learner, options: ImportOptions): Learner {
  const random = new Random(options.seed, `split ${learner.name}`);
  const answers = random.shuffle([...learner.train]).sort(byTime);
  const { train, test } = sizesFor(answers.length, options);
  return { ...learner, train: answers.slice(-test - train, -test), test: answers.slice(-test) };
}

function choose(learners: Learner[], options: ImportOptions): Learner[] {
  const describe = ({ name, train }: Learner): string => `${quote(name)} (${train.length})`;
  const busiest = `The most answers are by ${learners.slice(0, 3).map(describe).join(", ")}`;
  const need = `A student needs ${(options.trainRecords ?? 1) + (options.testRecords ?? 1)} answers`;
  if (options.studentNames) {
    const byName = new Map(learners.map((learner) => [learner.name, learner]));
    return [...new Set(options.studentNames.map((name) => name.normalize()))].map((name) => {
      const learner = byName.get(name);
      if (!learner) throw new InputError(`No student is named ${quote(name)}. ${busiest}`);
      if (!canSplit(learner, options)) throw new InputError(`${need}, and ${describe(learner)} has too few`);
      return learner;
    });
  }
  const eligible = learners.filter((learner) => canSplit(learner, options));
  if (eligible.length < (options.studentCount ?? 1)) {
    throw new InputError(`${need}, which ${eligible.length} of the ${learners.length} have. ${busiest}`);
  }
  if (options.studentCount) return eligible.slice(0, options.studentCount);
  const enough = Math.min(PLENTY, eligible[0].train.length * FAIR_SHARE);
  const leavingAPool = Math.max(1, Math.floor(learners.length / 2));
  return eligible.filter(({ train }) => train.length >= enough).slice(0, Math.min(USUAL_STUDENTS, leavingAPool));
}

/** The students, and then whole learners drawn by seed while there is room. */
function poolOf(students: Learner[], others: Learner[], seed: number, maxAnswers: number): Learner[] {
  let answers = students.reduce((sum, { train }) => sum + train.length, 0);
  const drawn = new Random(seed, "pool").shuffle(others).filter(({ train }) => {
    answers += train.length;
    return answers <= maxAnswers;
  });
  return [...students, ...drawn].sort((one, other) => one.number - other.number);
}

/** Of the students, only the training answers belong in the pool. */
export function chooseCohort(
  answers: Map<string, Answer[]>,
  options: ImportOptions,
  maxPoolAnswers = MAX_POOL_ANSWERS,
): { students: Learner[]; pool: Learner[] } {
  const learners = [...answers]
    .sort(([oneName, one], [otherName, other]) => other.length - one.length || byText(oneName, otherName))
    .map(([name, own], number) => {
      const train = own.toSorted((one, other) => byText(one.problem.item, other.problem.item));
      return { name, number, train, test: [] };
    });
  const students = choose(learners, options).map((learner) => split(learner, options));
  const chosen = new Set(students.map(({ number }) => number));
  const others = learners.filter(({ number }) => !chosen.has(number));
  return { students, pool: poolOf(students, others, options.seed, maxPoolAnswers) };
}
