/** The authors' raw answers name no record: row n answers row n of the test file. */
import { withoutThinking } from "../../../core/chat.ts";
import { groupBy } from "../../../core/collections.ts";
import type { ChessProblem } from "../../../core/domains/chess/problem.ts";
import { InputError, quote } from "../../../core/input-error.ts";
import { type LearnerRecord, targetOf } from "../../../core/records.ts";
import { TEST_FOLDERS } from "../../../formats/authors/layout.ts";
import type { RawAnswer, RawAnswers } from "../../../formats/authors/raw-answers.ts";
import type { PredictionRow } from "../../../formats/predictions.ts";

type Pair = [RawAnswer, LearnerRecord<unknown>];

export function joinRawAnswers(raw: RawAnswers, test: LearnerRecord<unknown>[]): Omit<PredictionRow, "student">[] {
  const records = test.filter(({ kind }) => kind === raw.kind);
  const pairs = raw.rows[0].fen === undefined ? byRow(raw, records) : byPosition(raw, records);
  return pairs.flatMap(([{ place, answer }, { id }]) =>
    answer === null ? [] : { place, prediction: { recordId: id, answer } },
  );
}

function byRow({ fileName, kind, rows }: RawAnswers, records: LearnerRecord<unknown>[]): Pair[] {
  const folder = TEST_FOLDERS[kind];
  // Where the import skipped rows, the ids say which rows it kept.
  const numbered = new RegExp(`^${folder}\\.(\\d+)$`);
  const indexes = records.map(({ id }, index) =>
    rows.length === records.length ? index : Number(numbered.exec(id)?.[1]) - 1,
  );
  if (indexes.at(-1) !== rows.length - 1 || !indexes.every((index) => index in rows)) {
    throw new InputError(`${fileName} has ${rows.length} rows, but the student's ${folder} has ${records.length}`);
  }
  const pairs = records.map((record, index): Pair => [rows[indexes[index]], record]);
  for (const [{ place, target }, record] of pairs) {
    if (target !== targetOf(record) && comparable(target) !== comparable(targetOf(record))) {
      throw new InputError(
        `${place}: the target is ${quote(target)}, but that of record ${quote(record.id)} is ${quote(targetOf(record))}. These answers are to other test records, or in another order`,
      );
    }
  }
  return pairs;
}

function comparable(target: string): string {
  return withoutThinking(target).toLowerCase();
}

function byPosition({ rows }: RawAnswers, records: LearnerRecord<unknown>[]): Pair[] {
  const byFen = groupBy(records, ({ problem }) => (problem as ChessProblem).fen);
  return rows.flatMap((row) => {
    const same = byFen.get(row.fen ?? "");
    if (!same) throw new InputError(`${row.place}: the position is in none of the student's guided test records`);
    return same.map((record): Pair => [row, record]);
  });
}
