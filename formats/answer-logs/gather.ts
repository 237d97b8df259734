/** Collects the rows of every table as numbers, a column at a time, so that a million take little memory. */
import { InputError, quote } from "../../core/input-error.ts";
import { creditOf, idOf, MAX_NAME_CHARACTERS, overLimit, present, skillsOf } from "../math/cells.ts";
import { checkMapping, type Mapping, SUBJECT_COLUMNS } from "../math/fields.ts";
import { Skips } from "../skips.ts";
import { type Layout, layOut, match, simplify } from "../tables/columns.ts";
import type { Heading, Row } from "../tables/row.ts";
import { TimeColumn } from "../tables/times.ts";
import { holdsAnswers, holdsQuestions, knownLayout, type LogField, logColumns } from "./fields.ts";

const MAX_ROWS = 5_000_000;
const MAX_STUDENTS = 500_000;
const MAX_ITEMS = 1_000_000;
const MAX_SKILL_CELLS = 100_000;
const MAX_CELL_CHARACTERS = 5000;

/** A row's mark. From `UNMARKED` up it is the place of the student's answer, which waits for the question's key. */
export const [WRONG, RIGHT, PARTLY_RIGHT, UNMARKED] = [0, 1, 2, 3];

export const ADD_ANSWERS = "Add the table that says which student answered what.";

const NUMBER_LIST = /^\d+([_, ] *\d+)+$/;
/** EdNet's tag for a question that has none. */
const NO_TAG = "-1";

/** Numbers texts in the order that they are met. */
class Numbering {
  readonly texts: string[] = [];
  private readonly places = new Map<string, number>();

  constructor(
    private readonly limit: number,
    private readonly things: string,
  ) {}

  placeOf(text: string, row: Row<string>): number {
    let place = this.places.get(text);
    if (place === undefined) {
      if (this.texts.length === this.limit) row.refuse(overLimit(this.limit, this.things));
      place = this.texts.push(text) - 1;
      this.places.set(text, place);
    }
    return place;
  }
}

/** The rows of one file that have a time column, since each file may write times in its own way. */
export interface TimedRows {
  header: string;
  column: TimeColumn;
  rows: number[];
}

export class LogGathering {
  readonly students = new Numbering(MAX_STUDENTS, "students");
  readonly items = new Numbering(MAX_ITEMS, "questions");
  readonly answers = new Numbering(MAX_ITEMS, "different answers");
  private readonly skillCells = new Numbering(MAX_SKILL_CELLS, "sets of skills");
  /** The skills in each of those cells. */
  readonly skillLists: string[][] = [];
  /** `skills` is a place among the lists. */
  readonly rows = { student: [] as number[], item: [] as number[], skills: [] as number[], mark: [] as number[] };
  readonly timed = new Map<string, TimedRows>();
  /** What tables of questions say, by item. */
  readonly questions = new Map<number, { key: string | null; skills: Set<string> }>();
  readonly subjects = new Map<string, string>();
  readonly formats = new Set<string>();
  readonly skips = new Skips();
  private readonly headers = new Set<string>();
  private table: { heading: Heading; add(row: Row<string>): void } | undefined;
  /** Why the first table that is of no known kind cannot be a log. */
  private unreadable: InputError | undefined;

  constructor(private readonly mapping: Mapping) {}

  add(row: Row<string>, fileName: string): void {
    const { heading } = row;
    if (heading !== this.table?.heading) this.table = { heading, add: this.readerOf(heading, fileName) };
    this.table.add(row);
  }

  finish(): void {
    checkMapping(this.mapping, this.headers);
    if (this.formats.size === 0 && this.unreadable) throw this.unreadable;
  }

  private readerOf(heading: Heading, fileName: string): (row: Row<string>) => void {
    const { place, names } = heading;
    for (const name of names) this.headers.add(simplify(name));
    const layout = layOut(place, names, logColumns(this.mapping, names));
    if (holdsQuestions(layout)) return (row) => this.addQuestion(row.under(layout));
    if (!layout.has("item") && match(names, SUBJECT_COLUMNS).size === 3) {
      const subjectLayout = layOut(place, names, SUBJECT_COLUMNS);
      return (row) => this.addSubject(row.under(subjectLayout));
    }
    const { format, skillSeparator, isFilePerStudent } = knownLayout(names);
    const owner = isFilePerStudent && !layout.has("student") ? stemOf(place) : null;
    const missing = missingIn(layout, owner);
    if (missing.length > 0) {
      const found = names.filter((name) => name.trim()).map(quote);
      const error = new InputError(
        `${place}: no column for ${missing.join(", ")}. Found ${found.slice(0, 30).join(", ")}. ` +
          `To name them yourself, map the columns: ${missing.map((key) => `${key}=HEADER`).join(",")}`,
      );
      // Skipping it would lose answers.
      if (missing.length === 1 && holdsAnswers(layout)) throw error;
      this.unreadable ??= error;
      return (row) => this.skips.add("In a table of neither answers nor questions", row.place);
    }
    this.formats.add(format);
    const header = names[layout.get("time") ?? -1];
    if (header !== undefined && !this.timed.has(fileName)) {
      this.timed.set(fileName, { header, column: new TimeColumn(), rows: [] });
    }
    const times = header === undefined ? undefined : this.timed.get(fileName);
    return (row) => this.addAnswer(row.under(layout), owner, skillSeparator, times);
  }

  private addSubject(row: Row<keyof typeof SUBJECT_COLUMNS>): void {
    if (this.subjects.size === MAX_SKILL_CELLS) row.refuse(overLimit(MAX_SKILL_CELLS, "subjects"));
    this.subjects.set(idOf(row.required("SubjectId", MAX_NAME_CHARACTERS)), row.required("Name", MAX_NAME_CHARACTERS));
  }

  private addQuestion(row: Row<LogField>): void {
    const name = itemOf(row);
    if (name === null) return void this.skips.add("No question", row.place);
    const item = this.items.placeOf(name, row);
    const question = this.questions.get(item) ?? { key: null, skills: new Set() };
    this.questions.set(item, question);
    const key = choiceOf(row, "key");
    if (key !== null && key !== (question.key ?? key)) row.refuse(`a second key for the question ${quote(name)}`);
    question.key ??= key;
    for (const skill of this.skillLists[this.skillsIn(row)]) question.skills.add(skill);
  }

  private addAnswer(row: Row<LogField>, owner: string | null, separator?: string, times?: TimedRows): void {
    const student = owner ?? present(row, "student", MAX_NAME_CHARACTERS);
    if (student === null) return void this.skips.add("No student", row.place);
    const item = itemOf(row);
    if (item === null) return void this.skips.add("No question", row.place);
    const mark = this.markOf(row);
    if (mark === null) return void this.skips.add("No result", row.place);
    const { rows } = this;
    if (rows.mark.length === MAX_ROWS) row.refuse(overLimit(MAX_ROWS, "rows"));
    times?.rows.push(rows.mark.length);
    times?.column.add(row, "time");
    rows.mark.push(mark);
    rows.student.push(this.students.placeOf(idOf(student), row));
    rows.item.push(this.items.placeOf(item, row));
    rows.skills.push(this.skillsIn(row, separator));
  }

  private markOf(row: Row<LogField>): number | null {
    const credit = creditOf(row);
    if (credit !== null) return { none: WRONG, part: PARTLY_RIGHT, full: RIGHT }[credit];
    const answer = choiceOf(row, "answer");
    const key = choiceOf(row, "key");
    if (answer === null) return null;
    if (key !== null) return answer === key ? RIGHT : WRONG;
    return row.has("correct") ? null : UNMARKED + this.answers.placeOf(answer, row);
  }

  private skillsIn(row: Row<LogField>, separator?: string): number {
    const cell = present(row, "skill", MAX_CELL_CHARACTERS) ?? "";
    const place = this.skillCells.placeOf(cell, row);
    this.skillLists[place] ??= splitSkills(cell, separator);
    return place;
  }
}

function missingIn(layout: Layout<LogField>, owner: string | null): string[] {
  const found = {
    student: layout.has("student") || owner !== null,
    item: layout.has("item"),
    correct: holdsAnswers(layout),
  };
  return Object.entries(found).flatMap(([key, isThere]) => (isThere ? [] : [key]));
}

/** "u1" for "KT1.zip/KT1/u1.csv, row 1". */
function stemOf(place: string): string {
  return place.slice(place.lastIndexOf("/") + 1).replace(/(\.[a-z]\w*)*, \w+ \d+$/i, "");
}

function itemOf(row: Row<LogField>): string | null {
  const question = present(row, "item", MAX_CELL_CHARACTERS);
  if (question === null) return null;
  const step = row.optional("step", MAX_CELL_CHARACTERS);
  return step === null ? idOf(question) : `${idOf(question)} · ${step}`;
}

function choiceOf(row: Row<LogField>, key: "answer" | "key"): string | null {
  const text = present(row, key, MAX_CELL_CHARACTERS);
  return text === null ? null : idOf(text).toLowerCase();
}

function splitSkills(cell: string, known?: string): string[] {
  const separator = known ?? (cell.includes("~~") ? "~~" : NUMBER_LIST.test(cell) && /[_, ]/);
  const names = separator ? cell.split(separator) : skillsOf(cell);
  return names.map((name) => idOf(name.trim())).filter((name) => name !== "" && name !== NO_TAG);
}
