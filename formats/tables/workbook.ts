import readWorkbook from "read-excel-file/node";
import { fromBufferPromise } from "yauzl";
import { InputError } from "../../core/input-error.ts";
import { hold, type PlainFile } from "../decompress.ts";
import { MAX_WORKBOOK_BYTES } from "../limits.ts";
import { type Columns, findHeader, likeliest } from "./columns.ts";
import { rowsUnderHeader } from "./grid.ts";
import type { Row } from "./row.ts";

interface Sheet {
  title: string;
  grid: string[][];
}

/** Reads the first sheet that has the columns, so that a cover sheet or a chart does no harm. */
export async function* readXlsx<Key extends string>(file: PlainFile, columns: Columns<Key>): AsyncGenerator<Row<Key>> {
  const sheets = await readSheets(file);
  const { title, grid } = likeliest(sheets, ({ grid }) => findHeader(grid, columns), columns);
  yield* rowsUnderHeader(sheets.length > 1 ? `${file.name}, sheet "${title}"` : file.name, grid, grid, columns);
}

async function readSheets({ name, bytes }: PlainFile): Promise<Sheet[]> {
  const tooLarge = `${name} holds over ${MAX_WORKBOOK_BYTES / 2 ** 20} MiB, the limit for a workbook. Save it as CSV`;
  const workbook = await hold(bytes, MAX_WORKBOOK_BYTES, tooLarge);
  try {
    let unpacked = 0;
    for await (const entry of (await fromBufferPromise(workbook)).eachEntry()) unpacked += entry.uncompressedSize;
    if (unpacked > MAX_WORKBOOK_BYTES) throw new InputError(tooLarge);
    const sheets = await readWorkbook(workbook, { trim: false });
    return sheets.map(({ sheet, data }) => ({ title: sheet, grid: data.map((cells) => cells.map(asText)) }));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${name} is damaged, locked with a password or not an .xlsx file`, { cause: error });
  }
}

function asText(cell: unknown): string {
  return cell instanceof Date ? cell.toISOString() : String(cell ?? "");
}
