/** What a log's time column is good for: real times, order alone, or nothing. */
import { quote } from "../../core/input-error.ts";
import { DAY_MILLISECONDS, EARLIEST_SECONDS } from "../tables/times.ts";
import type { LogGathering, TimedRows } from "./gather.ts";

/** For small numbers, whose range cannot show their unit. The first that fits a header is taken. */
const UNITS_BY_HEADER: [RegExp, number][] = [
  [/\b(ms|millis|milliseconds)\b/, 1],
  [/\b(mins?|minutes?)\b/, 60_000],
  [/\bhours?\b/, 3_600_000],
  [/\bdays?\b/, DAY_MILLISECONDS],
  [/\bweeks?\b/, 7 * DAY_MILLISECONDS],
];
const ORDINAL_HEADER = /\b(id|order|rank|index|position|row|number|num|seq|sequence|attempt|opportunity)\b/;
/** No student keeps up this pace, so numbers that mostly rise by no more are counting something else. */
const MAX_COUNTING_GAP = 2000;

export interface Clock {
  /** Each row's milliseconds, NaN where it has none. Without real times, any number that orders the rows. */
  times: Float64Array;
  /** The reason that they are not real times. */
  timeless: string | null;
  /** Whether they tell any two rows apart. */
  isOrdered: boolean;
}

const wordsOf = (header: string): string =>
  header
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replaceAll("_", " ")
    .toLowerCase();

const unitOf = ({ header }: TimedRows): number | undefined =>
  UNITS_BY_HEADER.find(([words]) => words.test(wordsOf(header)))?.[1];

/** Between each student's different times. */
function gapsIn(times: Float64Array, histories: number[][]): Float64Array {
  const gaps: number[] = [];
  for (const rows of histories) {
    const own = new Float64Array(rows.map((row) => times[row])).sort();
    for (let place = 1; place < own.length; place++) {
      if (own[place] > own[place - 1]) gaps.push(own[place] - own[place - 1]);
    }
  }
  return new Float64Array(gaps).sort();
}

/** Whether, read as seconds, they fill nearly every second from first to last, and no two students share one. */
function areRowNumbers(times: Float64Array, histories: number[][]): boolean {
  const sorted = times.filter(Number.isFinite).sort();
  const different = sorted.filter((time, place) => time !== sorted[place - 1]).length;
  if (different < 0.9 * ((sorted[sorted.length - 1] - sorted[0]) / 1000 + 1)) return false;
  return histories.reduce((sum, rows) => sum + new Set(rows.map((row) => times[row])).size, 0) < 1.01 * different;
}

/** `histories` holds each student's rows. */
export function clockOf({ timed, rows, formats }: LogGathering, histories: number[][]): Clock {
  const times = new Float64Array(rows.mark.length).fill(Number.NaN);
  const unordered = (timeless: string): Clock => ({ times: times.fill(0), timeless, isOrdered: false });
  const files = [...timed.values()];
  if (files.length === 0) return unordered("The log has no time column.");
  for (const file of files) {
    file.column.finish(unitOf(file)).forEach((time, index) => {
      times[file.rows[index]] = time ?? Number.NaN;
    });
  }
  const column = `The column ${quote(files[0].header)}`;
  if (times.filter(Number.isFinite).length * 2 < times.length) return unordered("Most answers have no time.");
  const gaps = gapsIn(times, histories);
  if (gaps.length === 0) return unordered(`${column} holds one value for all of a student's answers.`);

  const numeric = files.filter((file) => file.column.isNumeric && unitOf(file) === undefined);
  const ordered = (timeless: string | null): Clock => ({ times, timeless, isOrdered: true });
  // FORGET-SE calls its times `log_id`.
  const areTimes = formats.has("FORGET-SE") || times.some((time) => time > EARLIEST_SECONDS * 1000);
  if (!areTimes && numeric.some(({ header }) => ORDINAL_HEADER.test(wordsOf(header)))) {
    return ordered(`${column} holds ids or ranks, which order the answers but are not times.`);
  }
  const counts = (): boolean =>
    gaps[Math.floor(gaps.length * 0.75)] <= MAX_COUNTING_GAP || areRowNumbers(times, histories);
  if (numeric.length === 0 || !counts()) return ordered(null);
  const advice = 'If they are times, name their unit in the header, as in "days".';
  return ordered(`${column} rises as ranks do, and not as seconds, so it only orders the answers. ${advice}`);
}
