import { kindOf, type Mapping } from "../math/fields.ts";
import { type AnswerTablePreview, previewTable } from "../math/preview.ts";
import type { SourceFile } from "../source-file.ts";
import { isQuestionTable, LOG_FIELDS, logColumns } from "./fields.ts";
import { LogGathering } from "./gather.ts";

export function previewLog(file: SourceFile, mapping: Mapping = {}): Promise<AnswerTablePreview> {
  return previewTable(file, {
    fields: LOG_FIELDS,
    columnsUnder: (header) => logColumns(mapping, header),
    holdsAnswers: (header) => !isQuestionTable(header, mapping) && kindOf(header, {}) !== "subjects",
    tryRows(rows) {
      const gathering = new LogGathering(mapping);
      for (const row of rows) gathering.add(row, file.name);
      gathering.finish();
    },
  });
}

/** Right and wrong make a log. A simulator of a student needs the answers themselves, so a table with those is none. */
export async function verdictOn(file: SourceFile, mapping?: Mapping): Promise<"log" | "answers" | "neither"> {
  const { fields, problem } = await previewLog(file, mapping);
  const has = (wanted: string): boolean => fields.some(({ key, header }) => key === wanted && header !== null);
  if (has("answer")) return "answers";
  return has("correct") && problem === null ? "log" : "neither";
}
