/** Turns a free answer into a choice among the key, the student's own answer and other students' commonest ones. */
import { plainAnswer } from "../../../../core/domains/math/answers.ts";
import { LETTERS, type MathProblem } from "../../../../core/domains/math/problem.ts";
import type { Random } from "../../../../core/random.ts";
import type { Answer } from "../../../../formats/math/read-answers.ts";

const OPTIONS = 4;
/** A mistake is called common when at least this many other students made it, and this share of them. */
const COMMON = { students: 3, share: 0.15 };

interface Tally {
  /** Its first spelling stands for all. */
  text: string;
  count: number;
}

interface Tallies {
  total: number;
  byAnswer: Map<string, Tally>;
  /** Enough to fill the options whatever the student answered. */
  commonest: Tally[];
}

export interface Posed {
  problem: MathProblem;
  given: string;
  isCommon: boolean;
  /** Whether the answer is among the options only because this student gave it. */
  standsOut: boolean;
}

const NONE: Tallies = { total: 0, byAnswer: new Map(), commonest: [] };

export class PoolAnswers {
  private readonly byProblem = new Map<MathProblem, Tallies>();

  constructor(pool: Iterable<Answer>) {
    for (const { problem, given } of pool) {
      const tallies = this.byProblem.get(problem) ?? { total: 0, byAnswer: new Map(), commonest: [] };
      const plain = plainAnswer(given);
      const tally = tallies.byAnswer.get(plain) ?? { text: given, count: 0 };
      if (tally.count++ === 0) tallies.byAnswer.set(plain, tally);
      if (tallies.total++ === 0) this.byProblem.set(problem, tallies);
    }
    for (const tallies of this.byProblem.values()) {
      const inOrder = [...tallies.byAnswer.values()].sort((one, other) => other.count - one.count);
      tallies.commonest = inOrder.slice(0, OPTIONS + 1);
    }
  }

  /** `isPooled` says that the answer is itself in the pool, and so must not count as another student's. */
  pose({ problem, given }: Answer, isPooled: boolean, random: Random): Posed {
    const { total, byAnswer, commonest } = this.byProblem.get(problem) ?? NONE;
    const own = byAnswer.get(plainAnswer(given));
    const byOthers = (tally?: Tally): number => (tally?.count ?? 0) - Number(isPooled && tally === own);
    const isCommon = byOthers(own) >= Math.max(COMMON.students, COMMON.share * (total - Number(isPooled)));
    if (problem.options.length > 0) return { problem, given, isCommon, standsOut: false };

    const others = commonest
      .filter((tally) => byOthers(tally) > 0)
      .sort((one, other) => byOthers(other) - byOthers(one));
    const usual = distinct([problem.key ?? [], others.map(({ text }) => text)].flat()).slice(0, OPTIONS);
    const standsOut = !usual.some((text) => isSame(text, given));
    const texts = standsOut ? [...usual.slice(0, OPTIONS - 1), own?.text ?? given] : usual;
    if (texts.length < 2) return { problem, given, isCommon, standsOut: false };

    const options = random.shuffle(texts).map((text, place) => ({ letter: LETTERS[place], text }));
    const letterOf = (answer: string): string => LETTERS[texts.findIndex((text) => isSame(text, answer))];
    const key = problem.key === null ? null : letterOf(problem.key);
    return { problem: { ...problem, options, key }, given: letterOf(given), isCommon, standsOut };
  }
}

const isSame = (one: string, other: string): boolean => one === other || plainAnswer(one) === plainAnswer(other);

function distinct(texts: string[]): string[] {
  const plain = texts.map(plainAnswer);
  return texts.filter((_, index) => plain.indexOf(plain[index]) === index);
}
