/** A look at a table's first rows: enough to recognise it, and to let a user map its columns. */
import { InputError } from "../../core/input-error.ts";
import type { SourceFile } from "../source-file.ts";
import { type Columns, match } from "../tables/columns.ts";
import { readTable } from "../tables/read-table.ts";
import type { Row } from "../tables/row.ts";
import { answerColumns, anyColumns, type DescribedColumn, FIELDS, kindOf, type Mapping } from "./fields.ts";
import { Gathering } from "./gather.ts";

export interface AnswerTablePreview {
  headers: string[];
  rows: string[][];
  /** `header` is the column that the field would be read from. */
  fields: { key: string; description: string; required: boolean; header: string | null }[];
  /** Why the table cannot be read with this mapping, as far as its first rows show. */
  problem: string | null;
}

/** How one kind of import reads its tables. */
interface Reader {
  fields: Record<string, DescribedColumn>;
  /** Before a header is found, the columns to find it by. */
  columnsUnder(header?: string[]): Columns<string>;
  holdsAnswers(header: string[]): boolean;
  tryRows(rows: Row<string>[]): void;
}

const ROWS_SHOWN = 10;
const CELL_CHARACTERS = 200;

/** Of the first answer table in the file, which may be an archive. Failing that, of its first table. */
async function firstRows(file: SourceFile, reader: Reader): Promise<Row<string>[]> {
  let rows: Row<string>[] = [];
  let heading: Row<string>["heading"] | undefined;
  let isAnswers = false;
  for await (const row of readTable(file.name, file.open(), reader.columnsUnder())) {
    if (row.heading !== heading) {
      if (isAnswers) break;
      heading = row.heading;
      isAnswers = reader.holdsAnswers(heading.names);
      if (isAnswers) rows = [];
    }
    if (rows.length < ROWS_SHOWN && heading === (rows.at(0)?.heading ?? heading)) rows.push(row);
    if (rows.length === ROWS_SHOWN && (isAnswers || !row.place.startsWith(`${file.name}/`))) break;
  }
  return rows;
}

export async function previewTable(file: SourceFile, reader: Reader): Promise<AnswerTablePreview> {
  let rows: Row<string>[] = [];
  let layout = new Map<string, number>();
  let problem: string | null = null;
  try {
    rows = await firstRows(file, reader);
    layout = match(rows[0].heading.names, reader.columnsUnder(rows[0].heading.names));
    reader.tryRows(rows);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    problem = error.message;
  }
  const headers = rows.at(0)?.heading.names ?? [];
  return {
    headers,
    rows: rows.map(({ cells }) => headers.map((_, index) => (cells[index] ?? "").slice(0, CELL_CHARACTERS))),
    fields: Object.entries(reader.fields).map(([key, { description, required }]) => ({
      key,
      description,
      required,
      header: headers[layout.get(key) ?? -1] ?? null,
    })),
    problem,
  };
}

export function previewAnswerTable(file: SourceFile, mapping: Mapping = {}): Promise<AnswerTablePreview> {
  return previewTable(file, {
    fields: FIELDS,
    columnsUnder: (header) => (header ? answerColumns(mapping) : anyColumns(mapping)),
    holdsAnswers: (header) => kindOf(header, mapping) === "answers",
    tryRows: (rows) => new Gathering(mapping).tryAnswers(rows, file),
  });
}

export async function looksLikeAnswerTable(file: SourceFile): Promise<boolean> {
  const { fields } = await previewAnswerTable(file);
  return fields.every(({ required, header }) => !required || header !== null);
}
