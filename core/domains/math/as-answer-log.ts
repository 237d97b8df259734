/** Math records as knowledge tracing sees them: right or wrong, and nothing of which option was chosen. */
import type { SingleTurnRecord } from "../../records.ts";
import type { AnswerLog, History } from "../../tracing/answer-log.ts";
import { commonestIn, keyOf } from "./baselines.ts";
import type { MathProblem, MathRecord } from "./problem.ts";

type Attempt = SingleTurnRecord<MathProblem>;

const DAY_MILLISECONDS = 86_400_000;

const isRight = (record: Attempt): boolean => record.answer === record.problem.key;

export const markedIn = (records: MathRecord[]): Attempt[] =>
  records.filter((record): record is Attempt => record.kind === "single" && record.problem.key !== null);

/** Numbers items and skills as it meets them, so those that the pool lacks come after the pool's. */
export class LogBuilder {
  private readonly ids = { item: new Map<string, number>(), skill: new Map<string, number>() };
  readonly log: AnswerLog;
  private readonly hasTimes: boolean;

  constructor(pool: Attempt[][]) {
    this.hasTimes = pool.every((attempts) => attempts.every(({ time }) => time !== undefined));
    const students = pool.map((attempts) => this.historyOf(attempts));
    this.log = {
      students,
      hasTimes: this.hasTimes,
      items: [...this.ids.item.keys()],
      skills: [...this.ids.skill.keys()],
    };
  }

  questionOf({ item, skills }: MathProblem): { item: number; skill: number } {
    return { item: this.idOf("item", item), skill: this.idOf("skill", skills.at(-1) ?? "") };
  }

  historyOf(attempts: Attempt[]): History {
    const questions = attempts.map(({ problem }) => this.questionOf(problem));
    const start = attempts[0]?.time ?? 0;
    return {
      item: Int32Array.from(questions, ({ item }) => item),
      skill: Int32Array.from(questions, ({ skill }) => skill),
      correct: Uint8Array.from(attempts, (attempt) => Number(isRight(attempt))),
      days: Float64Array.from(attempts, ({ time = start }) => (this.hasTimes ? (time - start) / DAY_MILLISECONDS : 0)),
    };
  }

  private idOf(kind: "item" | "skill", name: string): number {
    const ids = this.ids[kind];
    if (!ids.has(name)) ids.set(name, ids.size);
    return ids.get(name) as number;
  }
}

/** From a chance of being right to the likeliest answer: the key, or the pool's commonest mistake. */
export function answererFrom(pool: Attempt[]): (record: MathRecord, chance: number) => string {
  const mistakes = pool.filter((attempt) => !isRight(attempt));
  const commonestMistake = commonestIn(mistakes);
  const share =
    mistakes.filter((mistake) => mistake.answer === commonestMistake(mistake)).length / (mistakes.length || 1);
  return (record, chance) => (chance >= (1 - chance) * share && keyOf(record)) || commonestMistake(record);
}
