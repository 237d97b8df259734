/** A look at a table's first rows: enough to recognise it, and to let a user map its columns. */
import { InputError } from "../../core/input-error.ts";
import type { SourceFile } from "../source-file.ts";
import { match } from "../tables/columns.ts";
import { readTable } from "../tables/read-table.ts";
import type { Row } from "../tables/row.ts";
import { answerColumns, anyColumns, FIELDS, type Field, kindOf, type Mapping } from "./fields.ts";
import { Gathering } from "./gather.ts";

export interface AnswerTablePreview {
  headers: string[];
  rows: string[][];
  /** `header` is the column that the field would be read from. */
  fields: { key: string; description: string; required: boolean; header: string | null }[];
  /** Why the table cannot be read with this mapping, as far as its first rows show. */
  problem: string | null;
}

const ROWS_SHOWN = 10;
const CELL_CHARACTERS = 200;

/** Of the first answer table in the file, which may be an archive. Failing that, of its first table. */
async function firstRows(file: SourceFile, mapping: Mapping): Promise<Row<string>[]> {
  let rows: Row<string>[] = [];
  let heading: Row<string>["heading"] | undefined;
  let isAnswers = false;
  for await (const row of readTable(file.name, file.open(), anyColumns(mapping))) {
    if (row.heading !== heading) {
      if (isAnswers) break;
      heading = row.heading;
      isAnswers = kindOf(heading.names, mapping) === "answers";
      if (isAnswers) rows = [];
    }
    if (rows.length < ROWS_SHOWN && heading === (rows.at(0)?.heading ?? heading)) rows.push(row);
    if (rows.length === ROWS_SHOWN && (isAnswers || !row.place.startsWith(`${file.name}/`))) break;
  }
  return rows;
}

export async function previewAnswerTable(file: SourceFile, columns: Mapping = {}): Promise<AnswerTablePreview> {
  let rows: Row<string>[] = [];
  let layout = new Map<Field, number>();
  let problem: string | null = null;
  try {
    rows = await firstRows(file, columns);
    layout = match(rows[0].heading.names, answerColumns(columns));
    new Gathering(columns).tryAnswers(rows, file);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    problem = error.message;
  }
  const headers = rows.at(0)?.heading.names ?? [];
  return {
    headers,
    rows: rows.map(({ cells }) => headers.map((_, index) => (cells[index] ?? "").slice(0, CELL_CHARACTERS))),
    fields: Object.entries(FIELDS).map(([key, { description, required = false }]) => ({
      key,
      description,
      required,
      header: headers[layout.get(key as Field) ?? -1] ?? null,
    })),
    problem,
  };
}

export async function looksLikeAnswerTable(file: SourceFile): Promise<boolean> {
  const { fields } = await previewAnswerTable(file);
  return fields.every(({ required, header }) => !required || header !== null);
}
