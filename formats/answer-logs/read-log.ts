/** An answer log from tables of who answered what, with whatever tables of questions come with them. */
import { InputError, quote } from "../../core/input-error.ts";
import type { Reading } from "../../core/jobs/import.ts";
import type { AnswerLog, History } from "../../core/tracing/answer-log.ts";
import type { Mapping } from "../math/fields.ts";
import type { SourceFile } from "../source-file.ts";
import { readTable } from "../tables/read-table.ts";
import { DAY_MILLISECONDS } from "../tables/times.ts";
import { type Clock, clockOf } from "./clock.ts";
import { logColumns } from "./fields.ts";
import { ADD_ANSWERS, LogGathering, PARTLY_RIGHT, RIGHT, UNMARKED, WRONG } from "./gather.ts";
import { copiesAmong, joinSkillRows, repeatsIn } from "./interactions.ts";
import { byName, renumber, skillNamer } from "./names.ts";
import { notesOn } from "./notes.ts";
import { areTiesSortedByResult, shuffleTies } from "./ties.ts";

export interface ReadLog {
  /** Students with more answers come first. Items and skills are in the order of their names. */
  log: AnswerLog;
  /** The students' outside names, in the log's order. */
  names: string[];
  reading: Reading;
  notes: string[];
  /** The reason that there are no real times. */
  timeless: string | null;
}

const ROWS_PER_REPORT = 10_000;

/** Gives rows the results and skills that only a table of questions has. */
function lookUpQuestions({ rows: { item, skills, mark }, questions, answers, skillLists }: LogGathering): void {
  const listOf = new Map([...questions].map(([item, { skills }]) => [item, skillLists.push([...skills]) - 1]));
  for (let row = 0; row < item.length; row++) {
    if (skillLists[skills[row]].length === 0) skills[row] = listOf.get(item[row]) ?? skills[row];
    const key = mark[row] >= UNMARKED && questions.get(item[row])?.key;
    if (key) mark[row] = key === answers.texts[mark[row] - UNMARKED] ? RIGHT : WRONG;
  }
}

function historyOf(rows: number[], { item, skills, mark }: LogGathering["rows"], { times, timeless }: Clock): History {
  return {
    item: new Int32Array(rows.map((row) => item[row])),
    skill: new Int32Array(rows.map((row) => skills[row])),
    correct: new Uint8Array(rows.map((row) => Number(mark[row] === RIGHT))),
    days: new Float64Array(rows.map((row) => (timeless ? 0 : (times[row] - times[rows[0]]) / DAY_MILLISECONDS))),
  };
}

/** Each student's rows, oldest first, with one for each answer. On a large log, each step between pauses takes seconds. */
async function settleRows(
  gathering: LogGathering,
  pause: () => Promise<void> | undefined,
): Promise<{ histories: number[][]; clock: Clock; joined: number }> {
  const { rows, students, items, skips } = gathering;
  let histories = students.texts.map((): number[] => []);
  for (const [row, student] of rows.student.entries()) histories[student].push(row);
  const without = (lists: number[][], unwanted: number[]): number[][] => {
    if (unwanted.length === 0) return lists;
    const isUnwanted = new Uint8Array(rows.mark.length);
    for (const row of unwanted) isUnwanted[row] = 1;
    return lists.map((list) => list.filter((row) => !isUnwanted[row]));
  };
  const skip = (reason: string, unwanted: number[]): void => {
    if (unwanted.length === 0) return;
    const [student, item] = [students.texts[rows.student[unwanted[0]]], items.texts[rows.item[unwanted[0]]]];
    skips.add(reason, `Question ${quote(item)}, by ${quote(student)}`, unwanted.length);
    histories = without(histories, unwanted);
  };
  const rowsWhere = (test: (row: number) => boolean): number[] => histories.flatMap((list) => list.filter(test));

  skip(
    "No key for the question",
    rowsWhere((row) => rows.mark[row] >= UNMARKED),
  );
  const clock = clockOf(gathering, histories);
  skip(
    "No time",
    rowsWhere((row) => Number.isNaN(clock.times[row])),
  );
  await pause();
  const repeats = repeatsIn(histories, rows, clock);
  const copies = copiesAmong(repeats, rows, clock);
  skip("Duplicate row", copies);
  await pause();
  const joined = joinSkillRows(without(repeats, copies), gathering, clock);
  histories = without(histories, joined).filter(({ length }) => length > 0);
  for (const list of histories) list.sort((one, other) => clock.times[one] - clock.times[other]);
  return { histories, clock, joined: joined.length };
}

function refuseEmpty({ skips, answers }: LogGathering): never {
  const why = skips.list().map(({ reason, count, example }) => ` ${reason}: ${count} (${example}).`);
  const advice =
    answers.texts.length > 0
      ? " Add the table of questions that has their keys, or map the column that says right or wrong: correct=HEADER"
      : "";
  throw new InputError(`No answers were found.${why.join("") || ` ${ADD_ANSWERS}`}${advice}`);
}

/** `report` is told now and then what share of the files is done. */
export async function readLog(
  files: SourceFile[],
  columns: Mapping = {},
  report?: (share: number) => Promise<void>,
): Promise<ReadLog> {
  const gathering = new LogGathering(columns);
  let rowsRead = 0;
  for (const [index, file] of files.entries()) {
    for await (const row of readTable(file.name, file.open(), logColumns(columns))) {
      gathering.add(row, file.name);
      if (++rowsRead % ROWS_PER_REPORT === 0) await report?.(index / files.length);
    }
  }
  gathering.finish();
  lookUpQuestions(gathering);
  const { rows, skillLists } = gathering;
  const { histories, clock, joined } = await settleRows(gathering, () => report?.(1));
  if (histories.length === 0) refuseEmpty(gathering);
  await report?.(1);

  const nameOf = ([row]: number[]): string => gathering.students.texts[rows.student[row]];
  histories.sort((one, other) => other.length - one.length || byName(nameOf(one), nameOf(other)));
  const count = (test: (row: number) => boolean): number =>
    histories.reduce((sum, list) => sum + list.filter(test).length, 0);
  const skillless = count((row) => skillLists[rows.skills[row]].length === 0);
  const items = renumber(rows.item, histories, (place) => gathering.items.texts[place]);
  const skills = renumber(rows.skills, histories, skillNamer(gathering));
  await report?.(1);
  const wereTiesShuffled = areTiesSortedByResult(histories, rows, clock.times);
  const students = histories.map((list) =>
    historyOf(wereTiesShuffled ? shuffleTies(list, rows, clock.times, nameOf(list)) : list, rows, clock),
  );
  const log = { items, skills, hasTimes: clock.timeless === null, students };
  const partial = count((row) => rows.mark[row] === PARTLY_RIGHT);
  return {
    log,
    names: histories.map(nameOf),
    reading: {
      format: [...gathering.formats].sort().join(", "),
      read: histories.reduce((sum, { length }) => sum + length, 0),
      students: students.length,
      skipped: gathering.skips.list(),
    },
    notes: notesOn(log, { clock, partial, joined, skillless, wereTiesShuffled }),
    timeless: clock.timeless,
  };
}
