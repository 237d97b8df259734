import { MAX_LINE_CHARACTERS } from "../limits.ts";

const OPENS_QUOTE = /^ *"/;
const WELL_QUOTED = /^ *"([^"]|"")*"$/;

const quoted = (cell: string): string =>
  OPENS_QUOTE.test(cell) && !WELL_QUOTED.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;

/**
 * Tab-separated text in which a cell such as `"x+3` is quoted, so that it does not swallow the rows below. It is told
 * from the start of a cell of several lines by its line, which has all `width` cells, as the line above has.
 */
export async function* withStrayQuotesMended(text: AsyncIterable<string>, width: number): AsyncGenerator<string> {
  let wasWhole = false;
  function mended(line: string): string {
    const cells = line.split("\t");
    const isRow = wasWhole && cells.length === width;
    wasWhole = cells.length === width;
    if (!isRow || !line.includes('"')) return line;
    return cells.map((cell, place) => (place < width - 1 ? quoted(cell) : cell)).join("\t");
  }

  let unfinished = "";
  for await (const block of text) {
    const lines = (unfinished + block).split("\n");
    unfinished = lines.pop() ?? "";
    yield lines.map((line) => `${mended(line)}\n`).join("");
    if (unfinished.length <= MAX_LINE_CHARACTERS) continue;
    yield unfinished;
    unfinished = "";
  }
  yield mended(unfinished);
}
