import { InputError } from "../../core/input-error.ts";
import type { Mapping } from "../math/fields.ts";
import { type AnswerTablePreview, previewTable } from "../math/preview.ts";
import type { SourceFile } from "../source-file.ts";
import { match } from "../tables/columns.ts";
import { holdsAnswers, LOG_FIELDS, logColumns } from "./fields.ts";
import { ADD_ANSWERS, LogGathering } from "./gather.ts";

export function previewLog(file: SourceFile, mapping: Mapping = {}): Promise<AnswerTablePreview> {
  return previewTable(file, {
    fields: LOG_FIELDS,
    columnsUnder: (header) => logColumns(mapping, header),
    holdsAnswers: (header) => holdsAnswers(match(header, logColumns(mapping, header))),
    tryRows(rows) {
      const gathering = new LogGathering(mapping);
      for (const row of rows) gathering.add(row, file.name);
      gathering.finish();
      if (gathering.formats.size === 0) throw new InputError(`${file.name} describes questions. ${ADD_ANSWERS}`);
    },
  });
}

/** A simulator needs the answers themselves, each beside its student. A log needs only their results. */
export async function verdictOn(file: SourceFile, mapping?: Mapping): Promise<"log" | "answers" | "neither"> {
  const { fields, problem } = await previewLog(file, mapping);
  const has = (wanted: string): boolean => fields.some(({ key, header }) => key === wanted && header !== null);
  // Only raw EdNet can be read without a column of students.
  if (!has("student")) return problem === null ? "log" : "neither";
  if (has("answer")) return "answers";
  return has("item") && has("correct") ? "log" : "neither";
}
