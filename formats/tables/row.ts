import { InputError, quote } from "../../core/input-error.ts";

export type DecimalMark = "." | ",";

const NUMBER = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;
export const MISSING = /^(n\/?a|nan|null)$/i;
const MAYBE_THOUSANDS = /^[+-]?[1-9]\d{0,2}([.,])\d{3}$/;
/** PostgreSQL stores neither. */
export const NOT_TEXT = /[\0\p{Surrogate}]/u;

/** A table's header. The rows under it share this one object. */
export interface Heading {
  place: string;
  names: string[];
}

/** One row of a table, by the caller's names for its columns. */
export class Row<Key extends string> {
  constructor(
    /** For messages, such as "ratings.csv, row 12". */
    readonly place: string,
    readonly heading: Heading,
    readonly cells: string[],
    private readonly layout: ReadonlyMap<Key, number>,
    /** The mark that this kind of file usually has. It settles only whether 1,234 or 1.234 is clear. */
    private readonly decimalMark: DecimalMark = ".",
  ) {}

  /** The same cells under other names, for a caller that must see a header to know what kind of table it has. */
  under<Other extends string>(layout: ReadonlyMap<Other, number>): Row<Other> {
    return new Row(this.place, this.heading, this.cells, layout, this.decimalMark);
  }

  /** Whether the file has the column at all. */
  has(key: Key): boolean {
    return this.layout.has(key);
  }

  /** Exactly as written, and empty where the column is missing. */
  text(key: Key): string {
    return this.cells[this.layout.get(key) ?? this.cells.length] ?? "";
  }

  /** Trimmed, and null where blank. */
  optional(key: Key, maxCharacters = Number.POSITIVE_INFINITY): string | null {
    const text = this.text(key).trim();
    if (text.length > maxCharacters) {
      this.refuse(`${key} is longer than the limit of ${maxCharacters.toLocaleString("en")} characters`);
    }
    if (NOT_TEXT.test(text)) this.refuse(`${key} holds a NUL or half of a character, which is not text`);
    return text || null;
  }

  required(key: Key, maxCharacters?: number): string {
    return this.optional(key, maxCharacters) ?? this.refuse(`${key} is empty`);
  }

  /** With a decimal point or a decimal comma, and null where blank or marked as missing. */
  number(key: Key): number | null {
    const text = this.optional(key);
    if (text === null || MISSING.test(text)) return null;
    const value = Number(text.replace(",", "."));
    if (!NUMBER.test(text) || !Number.isFinite(value)) this.refuse(`${key} is ${quote(text)}, which is not a number`);
    const mark = MAYBE_THOUSANDS.exec(text)?.[1];
    if (mark && mark !== this.decimalMark) {
      const readings = `${text.replace(mark, "")} or ${text.replace(mark, this.decimalMark)}`;
      this.refuse(`${key} is ${quote(text)}, which is unclear. Write ${readings}`);
    }
    return value;
  }

  refuse(cause: string): never {
    throw new InputError(`${this.place}: ${cause}`);
  }
}
