/** Anyone's predictions, as a table with a row for each test record. */
import type { Prediction } from "../core/records.ts";
import type { SourceFile } from "./source-file.ts";
import type { Columns } from "./tables/columns.ts";
import { readTable } from "./tables/read-table.ts";

export interface PredictionRow {
  place: string;
  student: string;
  prediction: Prediction;
}

const COLUMNS = {
  student: { required: true, aliases: ["student_id", "pseudonym"] },
  record: { required: true, aliases: ["record_id"] },
  answer: { required: true, aliases: ["prediction", "response"] },
  withoutGuidance: {},
  withShuffledGuidance: {},
} satisfies Columns<string>;

/** A row with an empty answer gives no prediction, so that its record counts as missing. */
export async function readPredictions(source: SourceFile, take: (row: PredictionRow) => void): Promise<void> {
  for await (const row of readTable(source.name, source.open(), COLUMNS)) {
    const student = row.required("student");
    const prediction: Prediction = { recordId: row.required("record"), answer: row.text("answer") };
    for (const control of ["withoutGuidance", "withShuffledGuidance"] as const) {
      if (row.text(control) !== "") prediction[control] = row.text(control);
    }
    if (prediction.answer !== "") take({ place: row.place, student, prediction });
  }
}
