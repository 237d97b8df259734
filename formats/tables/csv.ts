import { pipeline } from "node:stream";
import { CsvError, type Options, parse } from "csv-parse";
import { parse as parseAll } from "csv-parse/sync";
import { InputError } from "../../core/input-error.ts";
import type { PlainFile } from "../decompress.ts";
import { MAX_LINE_CHARACTERS } from "../limits.ts";
import { readText } from "../lines.ts";
import { type Columns, findHeader, HEADER_ROWS, likeliest } from "./columns.ts";
import { unescapeFormula } from "./formulas.ts";
import { rowsUnderHeader } from "./grid.ts";
import type { Row } from "./row.ts";

const SEPARATORS = [",", "\t", ";", "|"];
const DIALECT: Options = {
  record_delimiter: ["\r\n", "\n", "\r"],
  relax_column_count: true,
  relax_quotes: true,
  max_record_size: MAX_LINE_CHARACTERS,
};

/** The separator is the one that brings out the header, so a title or a `sep=` line needs no rule of its own. */
export async function* readCsv<Key extends string>(file: PlainFile, columns: Columns<Key>): AsyncGenerator<Row<Key>> {
  const blocks = readText(file);
  const start: string = (await blocks.next()).value ?? "";
  const { delimiter, top } = likeliest(
    SEPARATORS.map((delimiter) => ({
      delimiter,
      top: parseAll(start, { ...DIALECT, delimiter, to: HEADER_ROWS, skip_records_with_error: true }),
    })),
    ({ top }) => findHeader(top, columns),
    columns,
  );
  async function* text(): AsyncGenerator<string> {
    yield start;
    yield* blocks;
  }
  yield* rowsUnderHeader(file.name, top, split(file.name, text(), delimiter), columns, delimiter === ";" ? "," : ".");
}

async function* split(name: string, text: AsyncIterable<string>, delimiter: string): AsyncGenerator<string[]> {
  const parser = parse({ ...DIALECT, delimiter });
  try {
    for await (const cells of pipeline(text, parser, () => {})) yield cells.map(unescapeFormula);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const cause =
      error.code === "CSV_MAX_RECORD_SIZE"
        ? `longer than the limit of ${MAX_LINE_CHARACTERS.toLocaleString("en")} characters, or a quote is never closed`
        : "a quote is never closed";
    throw new InputError(`${name}, row ${parser.info.records + 1}: ${cause}`, { cause: error });
  }
}
