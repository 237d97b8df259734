/**
 * A table names an option by its text, its letter or its number. "2" may be the option that says 2 or the second one,
 * so the notation is told from a whole column and never from one cell.
 */
import { plainAnswer } from "../../core/domains/math/answers.ts";
import { LETTERS } from "../../core/domains/math/problem.ts";
import { plainText } from "./markup.ts";

export interface Cell {
  text: string;
  count: number;
  options: string[];
}

const WHOLE_NUMBER = /^\d+([.,]0*)?$/;

/** Each gives the option's place from 0, or less than that if the cell names none. */
const NOTATIONS = {
  text(text: string, options: string[]): number {
    const written = plainText(text).replaceAll("\n", " ");
    const exact = options.indexOf(written);
    return exact >= 0 ? exact : options.map(plainAnswer).indexOf(plainAnswer(written));
  },
  letter: (text: string): number =>
    LETTERS.indexOf(/^\(?([a-z])(?:[).](?: .*)?)?$/i.exec(text)?.[1].toUpperCase() ?? "?"),
  number: (text: string): number => (WHOLE_NUMBER.test(text) ? Number.parseInt(text, 10) - 1 : -1),
  numberFromZero: (text: string): number => (WHOLE_NUMBER.test(text) ? Number.parseInt(text, 10) : -1),
};
export type Notation = keyof typeof NOTATIONS;

/** Without the options' texts, a column names options if this share of it does, and holds free answers otherwise. */
const CODED_SHARE = 0.9;
const MAX_CODED_OPTIONS = 5;
/** A last option that is chosen less often than this is taken for a slip. */
const RARE_SHARE = 0.005;

function placeOf(notation: Notation, text: string, options: string[]): number {
  if (options.length === 0) return -1;
  const place = NOTATIONS[notation](text, options);
  return place < options.length ? place : -1;
}

const total = (cells: Cell[]): number => cells.reduce((sum, { count }) => sum + count, 0);

function readableIn(notation: Notation, cells: Cell[]): number {
  return total(cells.filter(({ text, options }) => placeOf(notation, text, options) >= 0));
}

/** The one that reads the most cells. A tie goes to the `likeliest`. */
export function notationOf(cells: Cell[], likeliest: Notation): Notation {
  const notations = [likeliest, ...(Object.keys(NOTATIONS) as Notation[])];
  const readable = notations.map((notation) => readableIn(notation, cells));
  return notations[readable.indexOf(Math.max(...readable))];
}

/** A letter or a text is clear in any column. A number is an option's place only in a column of places. */
export function optionNamed(text: string, options: string[], notation: Notation): number | undefined {
  const tried: Notation[] = [notation, "text", "letter"];
  return tried.map((each) => placeOf(each, text, options)).find((place) => place >= 0);
}

/** For questions that list no options: as many blank options as the cells show there to be, if any. */
export function impliedOptions(cells: Omit<Cell, "options">[], notations: Notation[]): string[] {
  const options = new Array<string>(MAX_CODED_OPTIONS).fill("");
  const all = cells.map((cell) => ({ ...cell, options }));
  const counts = options.map((_, place) =>
    total(all.filter(({ text }) => notations.some((notation) => placeOf(notation, text, options) === place))),
  );
  if (counts.reduce((sum, count) => sum + count) <= CODED_SHARE * total(all)) return [];
  return options.slice(0, Math.max(2, counts.findLastIndex((count) => count > RARE_SHARE * total(all)) + 1));
}
