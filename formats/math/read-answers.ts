/** Students' answers from answer tables, with whatever tables of questions and subjects come with them. */
import { InputError, quote } from "../../core/input-error.ts";
import type { Reading } from "../../core/jobs/import.ts";
import type { SourceFile } from "../source-file.ts";
import type { Mapping } from "./fields.ts";
import { Gathering } from "./gather.ts";
import { interpret, type Meaning } from "./questions.ts";

export interface Answer extends Meaning {
  time: number | null;
}

export interface AnswerTable {
  /** By name. Each has one answer to a question: their first. */
  students: Map<string, Answer[]>;
  reading: Reading;
}

const ROWS_PER_REPORT = 10_000;

function formatOf(headers: Set<string>): string {
  if (headers.has("answervalue") && headers.has("userid")) return "Eedi answer table";
  return headers.has("answertext") && headers.has("discretescore") ? "FoundationalASSIST" : "Answer table";
}

/** An answer without a time counts as older than any with one. */
export function byTime(one: Pick<Answer, "time">, other: Pick<Answer, "time">): number {
  return (one.time ?? -Number.MAX_VALUE) - (other.time ?? -Number.MAX_VALUE);
}

/** `report` is told now and then what share of the files is done. */
export async function readAnswers(
  files: SourceFile[],
  mapping: Mapping = {},
  report?: (share: number) => Promise<void>,
): Promise<AnswerTable> {
  const gathering = new Gathering(mapping);
  let rows = 0;
  for (const [index, file] of files.entries()) {
    await gathering.read(file, () => (++rows % ROWS_PER_REPORT === 0 ? report?.(index / files.length) : undefined));
  }
  gathering.finish();
  const meanings = interpret(gathering);

  const students = new Map<string, Answer[]>();
  let read = 0;
  for (const [name, written] of gathering.students) {
    const first = new Map<string, Answer>();
    const met = new Set<string>();
    for (const { response, time } of written.sort(byTime)) {
      const meaning = meanings.get(response);
      const { id } = response.question;
      if (meaning && met.has(id))
        gathering.skips.add("Later answer to the same question", `Question ${quote(id)}, by ${quote(name)}`);
      else if (meaning) first.set(id, { ...meaning, time });
      met.add(id);
    }
    if (first.size > 0) students.set(name, [...first.values()]);
    read += first.size;
    if (read % ROWS_PER_REPORT < first.size) await report?.(1);
  }

  const skipped = gathering.skips.list();
  if (read === 0) {
    const why = skipped.map(({ reason, count, example }) => ` ${reason}: ${count} (${example}).`).join("");
    throw new InputError(`No answers were found.${why || " Add the table that says which student answered what."}`);
  }
  return { students, reading: { format: formatOf(gathering.headers), read, students: students.size, skipped } };
}
