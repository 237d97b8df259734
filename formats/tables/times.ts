/**
 * Times from a column of numbers or dates. One cell cannot say whether it is in seconds or whether its day comes
 * first, so the column is read whole:
 *
 *     const times = new TimeColumn();
 *     for await (const row of rows) times.add(row, "time");
 *     const milliseconds = times.finish();
 */
import { InputError } from "../../core/input-error.ts";
import { MISSING, quote, type Row } from "./row.ts";

const MAX_CHARACTERS = 60;
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const ADVICE = "Write times as 2024-03-31 14:05:00, or as Unix seconds";

const NUMBER = /^[+-]?\d+([.,]\d+)?(e[+-]?\d+)?$/i;
const GROUPED_NUMBER = /^\d{1,3}([,.' \u00a0\u202f])\d{3}(\1\d{3})+$/;
/** What a spreadsheet shows, and then saves, in place of a long number. */
const ROUNDED_NUMBER = /^\d([.,]\d{1,5})?E\+(09|1\d)$/;
const CLOCK =
  /(?:T|,? +(?:at )?)(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*(?:([ap])\.?m\.?)?\s*(?:Z|UTC|GMT)? ?(?:([+-])(\d\d):?(\d\d)?)?$/i;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i;
const YEAR_FIRST = /^(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})$/;
const YEAR_LAST = /^(\d{1,2})([-/.])(\d{1,2})\2(\d{4}|\d\d)$/;
const DAY_THEN_NAME = /^(\d{1,2})(?:st|nd|rd|th|\.)?[ -]([a-z]{3})[a-z]*\.?,?[ -](\d{4}|\d\d)$/i;
const NAME_THEN_DAY = /^([a-z]{3})[a-z]*\.? (\d{1,2})(?:st|nd|rd|th)?,? (\d{4})$/i;

/** Unix times of any year from 1974 to 5138 fall below this in seconds, and above it in any finer unit. */
const MAX_SECONDS = 1e11;

/** A spreadsheet counts days, and reaches these in 1970, 1995 and 2100. */
const SERIAL_DAYS = { epoch: 25_569, least: 34_700, most: 73_051 };
const DAY_MILLISECONDS = 86_400_000;

/** From a column's numbers to milliseconds, by their range. Whatever the unit, their order is kept. */
function clockOf(smallest: number, largest: number): (value: number) => number {
  if (smallest >= SERIAL_DAYS.least && largest < SERIAL_DAYS.most) {
    return (days) => (days - SERIAL_DAYS.epoch) * DAY_MILLISECONDS;
  }
  let perSecond = 1;
  while (largest / perSecond >= MAX_SECONDS) perSecond *= 1000;
  return (value) => value * (1000 / perSecond);
}

/** NaN where the calendar has no such day. */
function dayOf(year: string, month: string | number, day: string): number {
  const fullYear = year.length > 2 ? Number(year) : Number(year) + (Number(year) < 70 ? 2000 : 1900);
  const date = new Date(Date.UTC(fullYear, Number(month) - 1, Number(day)));
  return date.getUTCMonth() === Number(month) - 1 && date.getUTCDate() === Number(day) ? date.getTime() : Number.NaN;
}

/** The date with its day read first, and with its month read first. Most ways to write one allow only one reading. */
function readingsOf(date: string): number[] {
  const monthNamed = (name: string): number => MONTHS.indexOf(name.toLowerCase()) + 1;
  const twice = (time: number): number[] => [time, time];
  let parts = YEAR_FIRST.exec(date);
  if (parts) return twice(dayOf(parts[1], parts[2], parts[3]));
  parts = DAY_THEN_NAME.exec(date);
  if (parts) return twice(dayOf(parts[3], monthNamed(parts[2]), parts[1]));
  parts = NAME_THEN_DAY.exec(date);
  if (parts) return twice(dayOf(parts[3], monthNamed(parts[1]), parts[2]));
  parts = YEAR_LAST.exec(date);
  if (!parts) return twice(Number.NaN);
  const [, first, mark, second, year] = parts;
  // Only those who put the day first write dots.
  return mark === "." ? twice(dayOf(year, second, first)) : [dayOf(year, second, first), dayOf(year, first, second)];
}

/** Milliseconds after midnight UTC. A time without a zone counts as UTC. */
function sinceMidnight(clock: RegExpExecArray): number {
  const [, hour, minute, second = "0", half, sign, zoneHours = "0", zoneMinutes = "0"] = clock;
  const seconds = Number(second.replace(",", "."));
  if (Number(hour) > (half ? 12 : 23) || Number(minute) > 59 || seconds >= 61) return Number.NaN;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hour);
  const offset = (sign === "-" ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  return Math.round(((hours * 60 + Number(minute) - offset) * 60 + seconds) * 1000);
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

  /** Unix milliseconds in the order added, and null for a blank. Small numbers, such as ranks, count as seconds. */
  finish(): (number | null)[] {
    const { number, date, dayFirst, monthFirst, unclear } = this.first;
    if (number && date) throw new InputError(`${number}, a number, but ${date}, a date. ${ADVICE}`);
    if (dayFirst && monthFirst) {
      throw new InputError(`${dayFirst}, with the day first, but ${monthFirst}, with the month first. ${ADVICE}`);
    }
    if (unclear && !dayFirst && !monthFirst) {
      throw new InputError(`${unclear}, and no date shows whether the day or the month comes first. ${ADVICE}`);
    }
    const inMilliseconds = number ? clockOf(this.smallestNumber, this.largestNumber) : (time: number): number => time;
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
    const clock = CLOCK.exec(text);
    const date = text.slice(0, clock?.index).replace(WEEKDAY, "");
    const [dayFirst, monthFirst] = readingsOf(date).map((day) => day + (clock ? sinceMidnight(clock) : 0));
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
