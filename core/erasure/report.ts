import type { ImportResult } from "../jobs/import.ts";

type Report = ImportResult["report"];

/** An import report with one more note, and without its examples, which may quote anyone in the files. */
export function withoutQuotes(report: Report, note: string): Report {
  const skipped = report.skipped.map((skip) => ({ ...skip, example: "Not kept, because of an erasure." }));
  return { ...report, skipped, notes: [...report.notes.filter((other) => other !== note), note] };
}
