import { UNDATED } from "./written-game.ts";

const YEAR_FIRST = /^(\d{4})(?:[./-](\d\d?|\?\??)(?:[./-](\d\d?|\?\??))?|(\d\d)(\d\d))?(?:[T ](.+))?$/;
const YEAR_LAST = /^(\d\d?)([./-])(\d\d?)\2(\d{4})(?: (.+))?$/;
const WITH_MONTH_NAME = /^(?=.*\b\d{4}\b).*\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/i;
const CLOCK = /^(\d\d?)[:.](\d\d)(?:[:.](\d\d))?(?:\.\d+)? ?([ap]m)?/i;

/**
 * Milliseconds since 1970, reading the clock as UTC; an unknown month, day or time counts as the first.
 * `UNDATED` without a year, and NaN for a date that is unreadable or, like 01/02/2024, has two readings.
 */
export function parsePgnTime(date: string, clock: string): number {
  if (date === "" || date.startsWith("?") || date.startsWith("0000")) return UNDATED;

  const yearFirst = YEAR_FIRST.exec(date);
  if (yearFirst) {
    const [, year, month = yearFirst[4], day = yearFirst[5], , , ownClock] = yearFirst;
    return startOfDay(Number(year), Number(month) || 1, Number(day) || 1) + sinceMidnight(clock || ownClock);
  }
  const yearLast = YEAR_LAST.exec(date);
  if (yearLast) {
    const [, first, separator, second, year, ownClock] = yearLast;
    const dayFirst = startOfDay(Number(year), Number(second), Number(first));
    // Where dates are written with dots, the day always comes first.
    const monthFirst = separator === "." ? dayFirst : startOfDay(Number(year), Number(first), Number(second));
    const readings = new Set([dayFirst, monthFirst].filter(Number.isFinite));
    return readings.size === 1 ? [...readings][0] + sinceMidnight(clock || ownClock) : Number.NaN;
  }
  return WITH_MONTH_NAME.test(date) ? Date.parse(`${date} UTC`) + sinceMidnight(clock) : Number.NaN;
}

function startOfDay(year: number, month: number, day: number): number {
  return month >= 1 && month <= 12 && day >= 1 && day <= 31 ? Date.UTC(year, month - 1, day) : Number.NaN;
}

function sinceMidnight(clock = ""): number {
  const [, hours = "0", minutes = "0", seconds = "0", half] = CLOCK.exec(clock) ?? [];
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === "pm" ? 12 : 0) : Number(hours);
  return ((hour * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000;
}
