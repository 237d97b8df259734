import type { Readable } from "node:stream";
import { toFen } from "../../core/chess/fen.ts";
import { InputError, quote } from "../../core/input-error.ts";
import { rangeOf, type Scale } from "../../core/studies/rubric.ts";
import type { OutsideRating } from "../../core/studies/study-files.ts";
import type { Columns } from "../tables/columns.ts";
import { readTable } from "../tables/read-table.ts";
import type { Row } from "../tables/row.ts";
import {
  CONDITION,
  MAX_NAME_CHARACTERS,
  MAX_TEXT_CHARACTERS,
  POSITION,
  readBoard,
  readMove,
  WRONG_MOVE,
  withPlainBreaks,
} from "./cells.ts";

const MAX_RATINGS = 200_000;

const COLUMNS: Columns<string> = {
  rater: { aliases: ["rater_id", "annotator", "annotator_id"], required: true },
  rater_rating: { aliases: ["rater_elo", "elo"] },
  condition: { ...CONDITION, required: true },
  position: POSITION,
  fen: {},
  wrong_move: WRONG_MOVE,
  comment: { aliases: ["comments"] },
  seconds: {},
  status: {},
};
const PASSED_OVER = /^(skipped|check)$/i;
const YES = /^(yes|y|true)$/i;
const NO = /^(no|n|false)$/i;
const CHESS_RATINGS = [100, 4000] as const;

export async function readRatings(
  name: string,
  source: Readable,
  rubric: Scale[],
  pause?: () => Promise<void>,
): Promise<OutsideRating[]> {
  const scales = Object.fromEntries(rubric.map((scale) => [scale.key, { aliases: [scale.name], required: true }]));
  const ratings: OutsideRating[] = [];
  for await (const row of readTable(name, source, { ...scales, ...COLUMNS }, pause)) {
    if (PASSED_OVER.test(row.optional("status") ?? "")) continue;
    if (ratings.length === MAX_RATINGS) row.refuse(`over the limit of ${MAX_RATINGS.toLocaleString("en")} ratings`);
    ratings.push(toRating(row, rubric));
  }
  if (ratings.length === 0) throw new InputError(`${name} holds only skipped items and attention checks`);
  return ratings;
}

function toRating(row: Row<string>, rubric: Scale[]): OutsideRating {
  const seconds = row.number("seconds");
  if (seconds !== null && seconds < 0) row.refuse(`seconds is ${seconds}, which is below zero`);
  return {
    place: row.place,
    rater: row.required("rater", MAX_NAME_CHARACTERS),
    raterRating: row.number("rater_rating") === null ? null : readWhole(row, "rater_rating", CHESS_RATINGS),
    condition: row.required("condition", MAX_NAME_CHARACTERS),
    ...readPosition(row),
    scores: Object.fromEntries(rubric.map((scale) => [scale.key, readScore(row, scale)])),
    comment: withPlainBreaks(row.optional("comment", MAX_TEXT_CHARACTERS) ?? ""),
    seconds,
  };
}

function readPosition(row: Row<string>): Pick<OutsideRating, "positionId" | "fen" | "wrongMove"> {
  const positionId = row.optional("position", MAX_NAME_CHARACTERS);
  if (row.optional("fen") && row.optional("wrong_move")) {
    const board = readBoard(row, "fen");
    return { positionId, fen: toFen(board), wrongMove: readMove(row, "wrong_move", board) };
  }
  if (positionId === null) row.refuse("no position is named. Give position, or both fen and wrong_move");
  return { positionId, fen: null, wrongMove: null };
}

function readScore(row: Row<string>, scale: Scale): number {
  const text = row.required(scale.key);
  if (scale.kind !== "POINTS" && YES.test(text)) return 1;
  if (scale.kind !== "POINTS" && NO.test(text)) return 0;
  return readWhole(row, scale.key, rangeOf(scale));
}

function readWhole(row: Row<string>, key: string, [min, max]: readonly [number, number]): number {
  const value = row.number(key);
  if (value !== null && Number.isInteger(value) && value >= min && value <= max) return value;
  return row.refuse(`${key} is ${quote(row.text(key))}, but must be a whole number from ${min} to ${max}`);
}
