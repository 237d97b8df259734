import { pipeline } from "node:stream";
import { CsvError, type CsvErrorCode, type Options, parse } from "csv-parse";
import { parse as parseAll } from "csv-parse/sync";
import { InputError } from "../../core/input-error.ts";
import type { PlainFile } from "../decompress.ts";
import { MAX_LINE_CHARACTERS } from "../limits.ts";
import { readText } from "../text.ts";
import { type Columns, findHeader, HEADER_ROWS, likeliest } from "./columns.ts";
import { unescapeFormula } from "./formulas.ts";
import { rowsUnderHeader } from "./grid.ts";
import type { Row } from "./row.ts";
import { withStrayQuotesMended } from "./stray-quotes.ts";

const SLICE_BYTES = 2 ** 14;
const SEPARATORS = [",", "\t", ";", "|"];
const DIALECT: Options = {
  record_delimiter: ["\r\n", "\n", "\r"],
  relax_column_count: true,
  ltrim: true,
  max_record_size: MAX_LINE_CHARACTERS,
};

const FAULTS: Partial<Record<CsvErrorCode, string>> = {
  CSV_MAX_RECORD_SIZE: `longer than the limit of ${MAX_LINE_CHARACTERS.toLocaleString("en")} bytes, or a quote is never closed`,
  INVALID_OPENING_QUOTE: "a cell has a quote in it. Put the cell in quotes, and double those inside",
};

/** The separator is the one that brings out the header, so a title or a `sep=` line needs no rule of its own. */
export async function* readCsv<Key extends string>(file: PlainFile, columns: Columns<Key>): AsyncGenerator<Row<Key>> {
  const blocks = readText(file);
  const start: string = (await blocks.next()).value ?? "";
  const { delimiter, top } = likeliest(
    SEPARATORS.map((delimiter) => ({
      delimiter,
      top: parseAll(start, {
        ...DIALECT,
        delimiter,
        relax_quotes: true,
        to: HEADER_ROWS,
        skip_records_with_error: true,
      }),
    })),
    ({ top }) => findHeader(top, columns),
    columns,
  );
  async function* text(): AsyncGenerator<string> {
    yield start;
    yield* blocks;
  }
  const mended = delimiter === "\t" ? withStrayQuotesMended(text(), findHeader(top, columns).length) : text();
  yield* rowsUnderHeader(file.name, top, split(file.name, mended, delimiter), columns, delimiter === ";" ? "," : ".");
}

/** The parser reads all that it is given at once, and a server answers nobody meanwhile. */
async function* inSlices(text: AsyncIterable<string>): AsyncGenerator<Buffer> {
  for await (const block of text) {
    const bytes = Buffer.from(block);
    for (let start = 0; start < bytes.length; start += SLICE_BYTES) yield bytes.subarray(start, start + SLICE_BYTES);
  }
}

async function* split(name: string, text: AsyncIterable<string>, delimiter: string): AsyncGenerator<string[]> {
  // Many programs write TSV with its quotes bare. In CSV a bare quote means that rows or cells have run together.
  const parser = parse({ ...DIALECT, delimiter, relax_quotes: delimiter === "\t" });
  try {
    for await (const cells of pipeline(inSlices(text), parser, () => {})) yield cells.map(unescapeFormula);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const cause = FAULTS[error.code] ?? "a quote is never closed, or one inside a cell is not doubled";
    throw new InputError(`${name}, row ${parser.info.records + 1}: ${cause}`, { cause: error });
  }
}
