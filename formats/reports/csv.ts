import { PROVENANCES } from "../../core/provenance.ts";
import { notesFor, type Report } from "../../core/reports/report.ts";
import type { Column, Table } from "../../core/reports/table.ts";
import { writeCsv } from "../tables/write-csv.ts";

type Field = string | number | null;

/** Numbers are left unrounded, and an estimate takes four columns. Each list begins with its header. */
function fieldsOf({ header, cells }: Column): Field[][] {
  const values = cells.map((cell) => (cell === null || typeof cell === "string" ? cell : cell.value));
  const estimates = values.map((value) => (typeof value === "object" ? value : null));
  const plain = [header, ...values.map((value) => (typeof value === "object" ? (value?.mean ?? null) : value))];
  if (!estimates.some(Boolean)) return [plain];
  const parts = (["low", "high", "n"] as const).map((part) => [
    `${header} ${part}`,
    ...estimates.map((estimate) => estimate?.[part] ?? null),
  ]);
  return [plain, ...parts];
}

/** Provenance and notes stand in every row, so that they survive a filter or a join. */
export function writeTableCsv(report: Report, table: Table): string {
  const repeated = (header: string, text: string): Column => ({
    header,
    cells: table.columns[0].cells.map(() => text),
  });
  const labels = [...new Set(table.provenance)].map((provenance) => PROVENANCES[provenance].label);
  const fields = [
    ...table.columns,
    repeated("Provenance", labels.join(", ")),
    repeated("Notes", [table.method, ...notesFor(report, table)].join(" ")),
  ].flatMap(fieldsOf);
  return writeCsv(fields[0].map((_, row) => fields.map((column) => column[row])));
}
