/** Who chose what in the pool. The simulator knows questions and learners only through this book. */
import type { SingleTurnRecord } from "../../../records.ts";
import { choiceNamed } from "../answers.ts";
import { LETTERS, type MathProblem, type MathRecord } from "../problem.ts";

interface Item {
  name: string;
  skills: string[];
  /** The answers given to it, as `choiceOf` names them. */
  choices: string[];
  /** The right one of those, by name. */
  key: string | null;
}

export interface Entry {
  /** Places in the book's items, and in that item's choices. */
  item: number;
  choice: number;
  /** The place of the letter that was pressed, or -1 for a free answer. */
  letter: number;
}

/** A learner's answers, by item. */
export type History = Map<number, Entry>;

const STUDENT_LINE = /^\s*Student:[ \t]*(\S.*)$/m;

/** A record that came as a conversation may name its learner in the profile. */
export function learnerOf({ problem, prompt = "" }: MathRecord): string | undefined {
  return problem.learner?.toString() ?? STUDENT_LINE.exec(prompt)?.[1];
}

export class AnswerBook {
  private readonly places: Map<string, number>;
  private readonly choicePlaces: Map<string, number>[];

  constructor(
    readonly items: Item[] = [],
    readonly learners = new Map<string, History>(),
  ) {
    this.places = new Map(items.map(({ name }, place) => [name, place]));
    this.choicePlaces = items.map(({ choices }) => new Map(choices.map((name, place) => [name, place])));
  }

  placeOf(item: string): number | undefined {
    return this.places.get(item);
  }

  /** -1 for an answer that nobody in the pool gave. */
  choiceIn(item: number, name: string): number {
    return this.choicePlaces[item].get(name) ?? -1;
  }

  /** Returns the name that the learner is kept under. One who has none stands alone. */
  add(record: SingleTurnRecord<MathProblem>): string {
    const { item: name, skills, options, key } = record.problem;
    const item = this.places.get(name) ?? this.items.length;
    if (item === this.items.length) {
      this.places.set(name, item);
      this.choicePlaces.push(new Map());
      this.items.push({ name, skills, choices: [], key: key === null ? null : choiceNamed(key, options) });
    }
    const choice = choiceNamed(record.answer, options);
    if (this.choiceIn(item, choice) < 0) this.choicePlaces[item].set(choice, this.items[item].choices.push(choice) - 1);

    const learner = learnerOf(record) ?? `\n${this.learners.size}`;
    const history = this.learners.get(learner) ?? new Map();
    if (!history.has(item)) history.set(item, this.entryOf(record, item));
    this.learners.set(learner, history);
    return learner;
  }

  /** Of the questions that the book knows. */
  historyOf(records: MathRecord[]): History {
    const history: History = new Map();
    for (const record of records) {
      const item = this.places.get(record.problem.item);
      if (record.kind === "single" && item !== undefined && !history.has(item))
        history.set(item, this.entryOf(record, item));
    }
    return history;
  }

  private entryOf({ answer, problem: { options } }: SingleTurnRecord<MathProblem>, item: number): Entry {
    const letter = options.length > 0 ? LETTERS.indexOf(answer) : -1;
    return { item, choice: this.choiceIn(item, choiceNamed(answer, options)), letter };
  }
}
