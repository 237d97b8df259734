/** What a reader of the results should know about a dataset. Viewers see these, so they name no student and no file. */
import type { Posed } from "./choices.ts";
import type { Learner } from "./cohort.ts";

const SMALL_POOL_ANSWERS = 2000;

export function poolNotes(answers: number, learnersLeftOut: number): string[] {
  if (learnersLeftOut > 0)
    return [`The pool is full at ${answers} answers. Students left out by lot: ${learnersLeftOut}.`];
  if (answers >= SMALL_POOL_ANSWERS) return [];
  return [`The pool has only ${answers} answers. More by other students would improve every simulator.`];
}

export function splitNotes(students: Learner[], seed: number): string[] {
  const times = students.map(({ train, test }) => new Set([...train, ...test].map(({ time }) => time)));
  const atRandom = times.filter((own) => own.size === 1).length;
  const partlyTimed = times.filter((own) => own.size > 1 && own.has(null)).length;
  const whose = (count: number): string =>
    count === students.length ? "each student" : `${count} of ${students.length} students`;
  return [
    atRandom > 0 &&
      `There are no times to order the answers of ${whose(atRandom)}, so these are split at random by seed ${seed}. ` +
        "A test answer may then be older than training answers, and predicting it is easier than predicting the future.",
    atRandom < students.length && `The latest answers of ${whose(students.length - atRandom)} are the test.`,
    partlyTimed > 0 && `Some answers of ${whose(partlyTimed)} have no time. They count as the oldest.`,
  ].filter((note) => note !== false);
}

export function problemNotes(tests: Posed[], freeAnswers: number): string[] {
  const count = (isSo: (posed: Posed) => boolean): number => tests.filter(isSo).length;
  const some = (share: number): string =>
    share === tests.length ? "the test answers" : `${share} of ${tests.length} test answers`;
  const textless = count(({ problem }) => problem.question === null);
  const keyless = count(({ problem }) => problem.key === null);
  const standingOut = count(({ standsOut }) => standsOut);
  return [
    textless > 0 &&
      `The questions behind ${some(textless)} have no text. Responsiveness means little there: guidance cannot ` +
        "teach the mathematics, a language model cannot see the question, and always answering the key scores 1.",
    keyless > 0 && `No key is known for ${some(keyless)}, so these have no guided records.`,
    freeAnswers > 0 &&
      `Free answers (${freeAnswers} in the test) became choices of up to four: the key, the student's own answer ` +
        "and other students' commonest ones.",
    standingOut > 0 &&
      `In ${some(standingOut)}, the student's answer is an option only because they gave it. A simulator that ` +
        "knows the pool can spot such an option, which flatters its fidelity.",
  ].filter((note) => note !== false);
}
