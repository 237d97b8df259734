/** From a student's rows to their answers: copies go, and the rows for one question's several skills become one. */
import { groupBy } from "../../core/collections.ts";
import { DAY_MILLISECONDS } from "../tables/times.ts";
import type { Clock } from "./clock.ts";
import { type LogGathering, PARTLY_RIGHT } from "./gather.ts";

type Rows = LogGathering["rows"];

/** Real repeats of a question often end differently. Repeats that do so less often than this are copies. */
const LEAST_DISAGREEMENT = 0.05;
/** Without any order, fewer repeats than this could all agree by chance. */
const LEAST_EVIDENCE = 20;

/** The runs of neighbours that are alike. */
export function* runsOf(rows: number[], areAlike: (one: number, other: number) => boolean): Generator<number[]> {
  for (let start = 0, end = 1; start < rows.length; start = end++) {
    while (end < rows.length && areAlike(rows[start], rows[end])) end++;
    yield rows.slice(start, end);
  }
}

/** Each set of two or more rows that a student has for one question, in order of time. */
export function repeatsIn(histories: number[][], { item }: Rows, { times }: Clock): number[][] {
  return histories.flatMap((rows) => {
    const byItem = rows.toSorted((one, other) => item[one] - item[other] || times[one] - times[other]);
    return [...runsOf(byItem, (one, other) => item[one] === item[other])].filter((run) => run.length > 1);
  });
}

const momentsOf = (rows: number[], { times }: Clock): number[][] => [
  ...runsOf(rows, (one, other) => times[one] === times[other]),
];

/**
 * Rows that say again what an earlier one said. A clock shows that they are copies. With whole days, ranks or no times
 * they may be further tries, and the only sign is whether such rows ever disagree.
 */
export function copiesAmong(repeats: number[][], { skills, mark }: Rows, clock: Clock): number[] {
  const copies: number[] = [];
  let disagreements = 0;
  for (const rows of repeats) {
    for (const moment of momentsOf(rows, clock).filter(({ length }) => length > 1)) {
      for (const ofSkill of groupBy(moment, (row) => skills[row]).values()) {
        const byMark = groupBy(ofSkill, (row) => mark[row]);
        disagreements += byMark.size - 1;
        for (const same of byMark.values()) for (const row of same.slice(1)) copies.push(row);
      }
    }
  }
  const start = clock.times.find(Number.isFinite) ?? 0;
  // Midnight moves by an hour with summer time.
  const hasClock = clock.timeless === null && clock.times.some((time) => (time - start) % (DAY_MILLISECONDS / 24));
  const agree = disagreements < LEAST_DISAGREEMENT * copies.length;
  return hasClock || (agree && (clock.isOrdered || copies.length >= LEAST_EVIDENCE)) ? copies : [];
}

/**
 * Where a question has a row for each of its skills, the rows of one skill are kept and given them all. Returns the
 * other rows. Left apart, each would tell a model the result of the next.
 */
export function joinSkillRows(repeats: number[][], { rows, skillLists }: LogGathering, clock: Clock): number[] {
  const { skills, mark } = rows;
  const joined: number[] = [];
  const unions = new Map<string, number>();
  const bySkill = (group: number[]): number[][] => [...groupBy(group, (row) => skills[row]).values()];
  const agree = (lists: number[][]): boolean =>
    new Set(lists.map((list) => String(list.map((row) => mark[row]).sort()))).size === 1;

  for (const ofItem of repeats) {
    if (ofItem.every((row) => skills[row] === skills[ofItem[0]])) continue;
    // A column of row numbers gives each skill's row a number of its own.
    const groups = clock.timeless !== null && agree(bySkill(ofItem)) ? [ofItem] : momentsOf(ofItem, clock);
    for (const lists of groups.map(bySkill).filter(({ length }) => length > 1)) {
      const places = lists.map(([row]) => skills[row]);
      const union = unions.get(String(places)) ?? skillLists.push(places.flatMap((place) => skillLists[place])) - 1;
      unions.set(String(places), union);
      const [kept, ...others] = lists.sort((one, other) => other.length - one.length);
      if (kept.length === 1 && !agree(lists)) mark[kept[0]] = PARTLY_RIGHT;
      for (const row of kept) skills[row] = union;
      for (const row of others.flat()) joined.push(row);
    }
  }
  return joined;
}
