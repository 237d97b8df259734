/**
 * Rows from CSV, TSV, xlsx or JSON Lines, plain or compressed:
 *
 *     for await (const row of readTable(name, source, { student: { aliases: ["user"], required: true }, score: {} }))
 *       add(row.required("student"), row.number("score"));
 */
import type { Readable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { InputError } from "../../core/input-error.ts";
import { decompress, type PlainFile } from "../decompress.ts";
import type { Columns } from "./columns.ts";
import { readCsv } from "./csv.ts";
import { readJsonRows } from "./json-lines.ts";
import type { Row } from "./row.ts";
import { readXlsx } from "./workbook.ts";

const TABLE_FILE = /\.(csv|tsv|xlsx|jsonl|ndjson)$/i;
/** It pauses after this many rows, so that a server can read a large file and still answer. */
const ROWS_PER_TURN = 500;

/** Refuses a file with no rows, and closes `source` however the reading ends. */
export async function* readTable<Key extends string>(
  name: string,
  source: Readable,
  columns: Columns<Key>,
  pause: () => Promise<void> = setImmediate,
): AsyncGenerator<Row<Key>> {
  let count = 0;
  try {
    for await (const file of decompress(name, source, TABLE_FILE)) {
      for await (const row of rowsOf(file, columns)) {
        yield row;
        if (++count % ROWS_PER_TURN === 0) await pause();
      }
    }
  } finally {
    source.destroy();
  }
  if (count === 0) throw new InputError(`${name} has no rows`);
}

function rowsOf<Key extends string>(file: PlainFile, columns: Columns<Key>): AsyncGenerator<Row<Key>> {
  switch (file.extension) {
    case ".xlsx":
      return readXlsx(file, columns);
    case ".jsonl":
    case ".ndjson":
    case ".json":
      return readJsonRows(file, columns);
    case ".xls":
    case ".ods":
    case ".numbers":
    case ".parquet":
      throw new InputError(`${file.name}: ${file.extension} files are not read. Save it as CSV or .xlsx`);
    default:
      return readCsv(file, columns);
  }
}
