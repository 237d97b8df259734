/** A table of results that knows nothing of the format it will be written in. */
import { describeInterval, type Format, formatShare } from "../format.ts";
import type { Provenance } from "../provenance.ts";
import type { Estimate } from "../statistics/estimate.ts";

export type Cell = string | { value: number | Estimate; format: Format } | null;

export interface Column {
  header: string;
  cells: Cell[];
}

export interface Table {
  /** Unique within its report. */
  key: string;
  title: string;
  /** How its figures were made. */
  method: string;
  /** Empty for a table without results. */
  provenance: Provenance[];
  notes: string[];
  columns: Column[];
}

export function figure(value: number | Estimate | null | undefined, format: Format = formatShare): Cell {
  return value === null || value === undefined ? null : { value, format };
}

/** Headers can be users' text, so they are not the keys of an object. */
export type ColumnOf<Row> = readonly [header: string, cell: (row: Row) => Cell];

export function columnsOf<Row>(rows: readonly Row[], columns: ColumnOf<Row>[]): Column[] {
  return columns.map(([header, cell]) => ({ header, cells: rows.map((row) => cell(row)) }));
}

export function rowsOf({ columns }: Table): Cell[][] {
  return columns[0].cells.map((_, row) => columns.map(({ cells }) => cells[row]));
}

export const isNumeric = ({ cells }: Column): boolean => cells.every((cell) => typeof cell !== "string");

/** As people read a cell. A mean is never without its interval and its n. */
export function linesOf(cell: Cell): [text: string, interval?: string] {
  if (cell === null || typeof cell === "string") return [cell ?? "–"];
  const { value, format } = cell;
  return typeof value === "number" ? [format(value)] : [format(value.mean), describeInterval(value, format)];
}
