import { type Columns, findHeader, layOut } from "./columns.ts";
import { type DecimalMark, Row } from "./row.ts";

function isBlank(cells: string[]): boolean {
  return cells.every((cell) => cell.trim() === "");
}

/**
 * The rows under the header of a CSV file or a sheet, numbered as a spreadsheet shows them.
 * `top` is a copy of the grid's first rows.
 */
export async function* rowsUnderHeader<Key extends string>(
  name: string,
  top: string[][],
  grid: AsyncIterable<string[]> | Iterable<string[]>,
  columns: Columns<Key>,
  decimalMark?: DecimalMark,
): AsyncGenerator<Row<Key>> {
  const header = findHeader(top, columns);
  if (isBlank(header)) return;
  const headerNumber = top.indexOf(header) + 1;
  const heading = { place: `${name}, row ${headerNumber}`, names: header };
  const layout = layOut(heading.place, header, columns);
  // Files that were joined end to end repeat their header.
  const isHeader = (cells: string[]): boolean => header.every((title, index) => title.trim() === cells[index]?.trim());
  let number = 0;
  for await (const cells of grid) {
    if (++number <= headerNumber || isBlank(cells) || isHeader(cells)) continue;
    const row = new Row(`${name}, row ${number}`, heading, cells, layout, decimalMark);
    if (!isBlank(cells.slice(header.length))) {
      row.refuse(
        `${cells.length} cells under a header of ${header.length}. Put quotes around text with a separator in it`,
      );
    }
    yield row;
  }
}
