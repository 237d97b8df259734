import { once } from "node:events";
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import { fromBufferPromise } from "yauzl";
import { InputError } from "../../core/input-error.ts";
import { hold, type PlainFile } from "../decompress.ts";
import { MAX_WORKBOOK_BYTES, MAX_WORKBOOK_HEAP_MEGABYTES } from "../limits.ts";
import { type Columns, findHeader, HEADER_ROWS, likeliest } from "./columns.ts";
import { rowsUnderHeader } from "./grid.ts";
import type { Row } from "./row.ts";

interface Sheet {
  title: string;
  /** Each in JSON, which crosses between threads far faster than cells do. */
  rows: string[];
}

/** The library parses a workbook in one go, so it gets a thread and a heap of its own. */
const READER = `
  const { parentPort, workerData: { library, workbook } } = require("node:worker_threads");
  require(library)(Buffer.from(workbook), { trim: false }).then((sheets) =>
    parentPort.postMessage(sheets.map(({ sheet, data }) => ({ title: sheet, rows: data.map((row) => JSON.stringify(row)) }))));
`;

/** Reads the first sheet that has the columns, so that a cover sheet does no harm. */
export async function* readXlsx<Key extends string>(file: PlainFile, columns: Columns<Key>): AsyncGenerator<Row<Key>> {
  const sheets = (await readSheets(file)).map((sheet) => ({
    ...sheet,
    top: [...cellsOf(sheet.rows.slice(0, HEADER_ROWS))],
  }));
  const { title, top, rows } = likeliest(sheets, ({ top }) => findHeader(top, columns), columns);
  yield* rowsUnderHeader(sheets.length > 1 ? `${file.name}, sheet "${title}"` : file.name, top, cellsOf(rows), columns);
}

function* cellsOf(rows: string[]): Generator<string[]> {
  for (const row of rows) yield (JSON.parse(row) as unknown[]).map((cell) => String(cell ?? ""));
}

async function readSheets({ name, bytes }: PlainFile): Promise<Sheet[]> {
  const tooLarge = `${name} is too large to read as a workbook. Save it as CSV`;
  const workbook = await hold(bytes, MAX_WORKBOOK_BYTES, tooLarge);
  const library = createRequire(import.meta.url).resolve("read-excel-file/node");
  let reader: Worker | undefined;
  try {
    let unpacked = 0;
    for await (const entry of (await fromBufferPromise(workbook)).eachEntry()) unpacked += entry.uncompressedSize;
    if (unpacked > MAX_WORKBOOK_BYTES) throw new InputError(tooLarge);
    reader = new Worker(READER, {
      eval: true,
      workerData: { library, workbook },
      resourceLimits: { maxOldGenerationSizeMb: MAX_WORKBOOK_HEAP_MEGABYTES },
    });
    const [sheets] = await once(reader, "message");
    return sheets;
  } catch (error) {
    if (error instanceof InputError) throw error;
    const outOfMemory = (error as NodeJS.ErrnoException).code === "ERR_WORKER_OUT_OF_MEMORY";
    throw new InputError(outOfMemory ? tooLarge : `${name} is damaged, locked with a password or not an .xlsx file`, {
      cause: error,
    });
  } finally {
    await reader?.terminate();
  }
}
