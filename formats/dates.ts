/** Dates and times as people write them. Results are Unix milliseconds, and NaN for what is not a time. */

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const CLOCK =
  /(?:T|,? +(?:at )?)(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*(?:([ap])\.?m\.?)?\s*(?:Z|UTC|GMT)? ?(?:([+-])(\d\d):?(\d\d)?)?$/i;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i;
const YEAR_FIRST = /^(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})$/;
const YEAR_LAST = /^(\d{1,2})([-/.])(\d{1,2})\2(\d{4}|\d\d)$/;
const DAY_THEN_NAME = /^(\d{1,2})(?:st|nd|rd|th|\.)?[ -]([a-z]{3})[a-z]*\.?,?[ -](\d{4}|\d\d)$/i;
const NAME_THEN_DAY = /^([a-z]{3})[a-z]*\.? (\d{1,2})(?:st|nd|rd|th)?,? (\d{4})$/i;

export const TIME_ADVICE = "Write it like 2024-03-31 or 2024-03-31T14:05:00Z";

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

/** The time if its day comes first, and if its month does. */
export function readingsOfTime(text: string): number[] {
  const clock = CLOCK.exec(text);
  const date = text.slice(0, clock?.index).replace(WEEKDAY, "");
  return readingsOf(date).map((day) => day + (clock ? sinceMidnight(clock) : 0));
}

/** NaN too where it has two readings, as 01/02/2024 has. */
export function parseTime(text: string): number {
  const readings = new Set(readingsOfTime(text.trim()).filter(Number.isFinite));
  return readings.size === 1 ? [...readings][0] : Number.NaN;
}
