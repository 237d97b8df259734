import { stringify } from "csv-stringify/sync";
import { escapeFormula } from "./formulas.ts";

export type Cell = string | number | null;

/** The first row is the header. The byte order mark is what makes Excel read the file as UTF-8. */
export function writeCsv(rows: Cell[][]): string {
  return stringify(rows, {
    bom: true,
    record_delimiter: "windows",
    quoted_string: true,
    cast: { string: escapeFormula },
  });
}
