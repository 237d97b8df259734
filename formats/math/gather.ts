/** Collects the rows of every table as they are written. What the answers mean is settled afterwards. */
import { InputError } from "../../core/input-error.ts";
import { Skips } from "../skips.ts";
import type { SourceFile } from "../source-file.ts";
import { type Layout, layOut, simplify } from "../tables/columns.ts";
import { readTable } from "../tables/read-table.ts";
import type { Heading, Row } from "../tables/row.ts";
import { TimeColumn } from "../tables/times.ts";
import { creditOf, idOf, MAX_NAME_CHARACTERS, overLimit, present, skillsOf } from "./cells.ts";
import {
  answerColumns,
  anyColumns,
  checkMapping,
  type Field,
  kindOf,
  type Mapping,
  OPTION_FIELDS,
  questionColumns,
  SUBJECT_COLUMNS,
} from "./fields.ts";
import { plainText } from "./markup.ts";

/** Answers are held in memory while students are chosen. */
const MAX_ANSWERS = 5_000_000;
const MAX_QUESTIONS = 200_000;
const MAX_ANSWER_CHARACTERS = 1000;
const MAX_TEXT_CHARACTERS = 20_000;
const MAX_SKILLS = 20;

/** One wording of an answer to one question, however many students gave it. */
export interface Response {
  question: WrittenQuestion;
  text: string;
  /** Where it first stands. */
  place: string;
  count: number;
  markedRight: number;
}

export interface WrittenQuestion {
  id: string;
  text: string | null;
  keys: Set<string>;
  options: string[];
  /** By their simplified names. */
  skills: Map<string, string>;
  responses: Map<string, Response>;
}

export interface WrittenAnswer {
  response: Response;
  time: number | null;
}

export class Gathering {
  readonly questions = new Map<string, WrittenQuestion>();
  readonly students = new Map<string, WrittenAnswer[]>();
  readonly subjects = new Map<string, { name: string; level: number }>();
  readonly skips = new Skips();
  /** Every header met, simplified. */
  readonly headers = new Set<string>();
  /** By file, since each may write times in its own way. */
  private readonly timed = new Map<string, { column: TimeColumn; answers: WrittenAnswer[] }>();
  private answerCount = 0;
  private unknownTable: Heading | undefined;

  constructor(private readonly mapping: Mapping) {}

  async read(file: SourceFile, afterRow: () => Promise<void> | undefined): Promise<void> {
    let table: { heading: Heading; add(row: Row<string>): void } | undefined;
    for await (const row of readTable(file.name, file.open(), anyColumns(this.mapping))) {
      if (row.heading !== table?.heading) table = { heading: row.heading, add: this.readerOf(row.heading, file) };
      table.add(row);
      const pause = afterRow();
      if (pause) await pause;
    }
  }

  /** Refuses what can be told to be wrong from a few rows of a table that must be one of answers. */
  tryAnswers(rows: Row<string>[], file: SourceFile): void {
    const { heading } = rows[0];
    for (const name of heading.names) this.headers.add(simplify(name));
    checkMapping(this.mapping, this.headers);
    const layout = this.answerLayout(heading);
    for (const row of rows) this.addAnswer(row.under(layout), file);
  }

  finish(): void {
    checkMapping(this.mapping, this.headers);
    if (this.students.size === 0 && this.unknownTable) this.answerLayout(this.unknownTable);
    for (const { column, answers } of this.timed.values()) {
      for (const [index, time] of column.finish().entries()) answers[index].time = time;
    }
  }

  private answerLayout({ place, names }: Heading): Layout<Field> {
    try {
      return layOut(place, names, answerColumns(this.mapping));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`${error.message}. To name them yourself, map the columns: student=HEADER,answer=HEADER`);
    }
  }

  private readerOf(heading: Heading, file: SourceFile): (row: Row<string>) => void {
    for (const name of heading.names) this.headers.add(simplify(name));
    switch (kindOf(heading.names, this.mapping)) {
      case "answers": {
        const layout = this.answerLayout(heading);
        return (row) => this.addAnswer(row.under(layout), file);
      }
      case "questions": {
        const layout = layOut(heading.place, heading.names, questionColumns(this.mapping));
        return (row) => this.describeQuestion(row.under(layout));
      }
      case "subjects": {
        const layout = layOut(heading.place, heading.names, SUBJECT_COLUMNS);
        return (row) => this.addSubject(row.under(layout));
      }
      case "unknown":
        this.unknownTable ??= heading;
        return (row) => this.skips.add("In a table of neither answers nor questions", row.place);
    }
  }

  private addSubject(row: Row<keyof typeof SUBJECT_COLUMNS>): void {
    if (this.subjects.size === MAX_QUESTIONS) row.refuse("more subjects than the limit allows");
    const name = row.required("Name", MAX_NAME_CHARACTERS);
    this.subjects.set(idOf(row.required("SubjectId", MAX_NAME_CHARACTERS)), { name, level: row.number("Level") ?? 1 });
  }

  private describeQuestion(row: Row<Field>): WrittenQuestion | undefined {
    const id = idOf(present(row, "question", MAX_TEXT_CHARACTERS) ?? "");
    if (id === "") return void this.skips.add("No question", row.place);
    let question = this.questions.get(id);
    if (!question) {
      if (this.questions.size === MAX_QUESTIONS) row.refuse(overLimit(MAX_QUESTIONS, "questions"));
      question = { id, text: null, keys: new Set(), options: [], skills: new Map(), responses: new Map() };
      this.questions.set(id, question);
    }
    question.text ??= textOf(row, row.optional("text") ?? "") || null;
    const key = present(row, "key") ?? present(row, "freeKey");
    if (key !== null) question.keys.add(key);
    if (question.options.length === 0) question.options = optionsOf(row);
    for (const skill of skillsOf(present(row, "skills", MAX_TEXT_CHARACTERS))) {
      const name = simplify(skill.normalize("NFKC"));
      if (!question.skills.has(name) && question.skills.size < MAX_SKILLS) question.skills.set(name, idOf(skill));
    }
    return question;
  }

  private addAnswer(row: Row<Field>, file: SourceFile): void {
    const question = this.describeQuestion(row);
    if (!question) return;
    const student = idOf(present(row, "student", MAX_NAME_CHARACTERS) ?? "");
    const text = present(row, "answer");
    if (student === "") return void this.skips.add("No student", row.place);
    if (text === null) return void this.skips.add("No answer", row.place);
    if (++this.answerCount > MAX_ANSWERS) row.refuse(overLimit(MAX_ANSWERS, "answers"));

    const response = question.responses.get(text) ?? { question, text, place: row.place, count: 0, markedRight: 0 };
    if (response.count === 0 && plainText(text).length > MAX_ANSWER_CHARACTERS) {
      return void this.skips.add(`Answer of over ${MAX_ANSWER_CHARACTERS} characters`, row.place);
    }
    if (response.count++ === 0) question.responses.set(text, response);
    if (creditOf(row) === "full") response.markedRight++;

    const answer: WrittenAnswer = { response, time: null };
    const earlier = this.students.get(student);
    if (earlier) earlier.push(answer);
    else this.students.set(student, [answer]);
    if (!row.has("time")) return;
    const times = this.timed.get(file.name) ?? { column: new TimeColumn(), answers: [] };
    if (times.answers.push(answer) === 1) this.timed.set(file.name, times);
    times.column.add(row, "time");
  }
}

function textOf(row: Row<Field>, cell: string): string {
  const text = plainText(cell);
  if (text.length > MAX_TEXT_CHARACTERS) row.refuse(overLimit(MAX_TEXT_CHARACTERS, "characters in a question"));
  return text;
}

function optionsOf(row: Row<Field>): string[] {
  const cells = present(row, "options")?.split("||") ?? OPTION_FIELDS.map((key) => row.optional(key) ?? "");
  const texts = cells.map((cell) => textOf(row, cell.trim()).replaceAll("\n", " "));
  return texts.filter(Boolean).length < 2 ? [] : texts.slice(0, texts.findLastIndex(Boolean) + 1);
}
