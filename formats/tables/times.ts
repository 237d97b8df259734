/**
 * Times from a column of numbers or dates. One cell cannot say whether it is in seconds or whether its day comes
 * first, so the column is read whole:
 *
 *     const times = new TimeColumn();
 *     for await (const row of rows) times.add(row, "time");
 *     const milliseconds = times.finish();
 */
import { InputError, quote } from "../../core/input-error.ts";
import { readingsOfTime } from "../dates.ts";
import { MISSING, type Row } from "./row.ts";

const MAX_CHARACTERS = 60;
const ADVICE = "Write times as 2024-03-31 14:05:00, or as Unix seconds";

const NUMBER = /^[+-]?\d+([.,]\d+)?(e[+-]?\d+)?$/i;
const GROUPED_NUMBER = /^\d{1,3}([,.' \u00a0\u202f])\d{3}(\1\d{3})+$/;
/** What a spreadsheet shows, and then saves, in place of a long number. */
const ROUNDED_NUMBER = /^\d([.,]\d{1,5})?E\+(09|1\d)$/;

/** Unix times of any year from 1974 to 5138 fall below this in seconds, and above it in any finer unit. */
const MAX_SECONDS = 1e11;
/** The year 2100 in seconds. From here to `MAX_SECONDS`, numbers are milliseconds since some start of their own. */
const LATEST_SECONDS = 4.1e9;
/** 1998 in seconds. */
export const EARLIEST_SECONDS = 9e8;

/** A spreadsheet counts days, and reaches these in 1970, 1995 and 2100. */
const SERIAL_DAYS = { epoch: 25_569, least: 34_700, most: 73_051 };
export const DAY_MILLISECONDS = 86_400_000;

/** From a column's numbers to milliseconds, by their range. Whatever the unit, their order is kept. */
function clockOf(smallest: number, largest: number, unit?: number): (value: number) => number {
  if (smallest >= SERIAL_DAYS.least && largest < SERIAL_DAYS.most) {
    return (days) => (days - SERIAL_DAYS.epoch) * DAY_MILLISECONDS;
  }
  if (unit && smallest < EARLIEST_SECONDS) return (value) => value * unit;
  if (smallest < EARLIEST_SECONDS && largest >= LATEST_SECONDS && largest < MAX_SECONDS) return (value) => value;
  let perSecond = 1;
  while (largest / perSecond >= MAX_SECONDS) perSecond *= 1000;
  return (value) => value * (1000 / perSecond);
}

export class TimeColumn {
  /** Each cell if days come first, and if months do. NaN is a blank. */
  private readonly dayFirst: number[] = [];
  private readonly monthFirst: number[] = [];
  private smallestNumber = Number.POSITIVE_INFINITY;
  private largestNumber = 0;
  /** The first cell of each sort, for messages. */
  private readonly first: Partial<Record<"number" | "date" | "dayFirst" | "monthFirst" | "unclear", string>> = {};

  add<Key extends string>(row: Row<Key>, key: Key): void {
    const text = row.optional(key, MAX_CHARACTERS);
    const [dayFirst, monthFirst] = text === null || MISSING.test(text) ? [Number.NaN] : this.read(row, key, text);
    this.dayFirst.push(dayFirst);
    this.monthFirst.push(monthFirst ?? dayFirst);
  }

  get isNumeric(): boolean {
    return this.first.number !== undefined;
  }

  /**
   * Unix milliseconds in the order added, and null for a blank. Small numbers, such as ranks, count as seconds, or
   * as `unit` milliseconds each.
   */
  finish(unit?: number): (number | null)[] {
    const { number, date, dayFirst, monthFirst, unclear } = this.first;
    if (number && date) throw new InputError(`${number}, a number, but ${date}, a date. ${ADVICE}`);
    if (dayFirst && monthFirst) {
      throw new InputError(`${dayFirst}, with the day first, but ${monthFirst}, with the month first. ${ADVICE}`);
    }
    if (unclear && !dayFirst && !monthFirst) {
      throw new InputError(`${unclear}, and no date shows whether the day or the month comes first. ${ADVICE}`);
    }
    const inMilliseconds = number
      ? clockOf(this.smallestNumber, this.largestNumber, unit)
      : (time: number): number => time;
    const times = monthFirst ? this.monthFirst : this.dayFirst;
    return times.map((time) => (Number.isNaN(time) ? null : Math.round(inMilliseconds(time))));
  }

  private read<Key extends string>(row: Row<Key>, key: Key, text: string): number[] {
    const remember = (sort: keyof TimeColumn["first"]): void => {
      this.first[sort] ??= `${row.place}: ${key} is ${quote(text)}`;
    };
    if (ROUNDED_NUMBER.test(text)) row.refuse(`${key} is ${quote(text)}: a spreadsheet has rounded it. ${ADVICE}`);
    if (NUMBER.test(text) || GROUPED_NUMBER.test(text)) {
      const value = NUMBER.test(text) ? Number(row.number(key)) : Number(text.replace(/\D/g, ""));
      remember("number");
      this.smallestNumber = Math.min(this.smallestNumber, value);
      this.largestNumber = Math.max(this.largestNumber, value);
      return [value];
    }
    const [dayFirst, monthFirst] = readingsOfTime(text);
    if (Number.isNaN(dayFirst) && Number.isNaN(monthFirst)) {
      row.refuse(`${key} is ${quote(text)}, which is not a time. ${ADVICE}`);
    }
    remember("date");
    if (Number.isNaN(monthFirst)) remember("dayFirst");
    else if (Number.isNaN(dayFirst)) remember("monthFirst");
    else if (dayFirst !== monthFirst) remember("unclear");
    return [dayFirst, monthFirst];
  }
}
