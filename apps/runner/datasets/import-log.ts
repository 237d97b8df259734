import type { LogImportInput, LogImportResult } from "../../../core/jobs/import.ts";
import { sum } from "../../../core/statistics/descriptive.ts";
import { readLog } from "../../../formats/answer-logs/read-log.ts";
import { storedLines } from "../../../formats/answer-logs/stored-log.ts";
import type { SourceFile } from "../../../formats/source-file.ts";
import type { JobContext } from "../job-context.ts";
import { writeJsonLines } from "../json-lines.ts";
import type { Doorkeeper } from "./doorkeeper.ts";

/** Where reading ends, and writing begins, on the job's progress bar. */
const READING_END = 0.9;

export async function importLog(
  files: SourceFile[],
  columns: LogImportInput["columns"],
  context: JobContext,
  door: Doorkeeper,
): Promise<LogImportResult> {
  const { log, names, reading, notes, timeless } = await readLog(files, columns, (share) =>
    context.progress(share * READING_END, "Reading answers"),
  );
  await context.progress(READING_END, "Writing the log");
  const students = log.students.filter((_, place) => door.admits(names[place]));
  const kept = { read: sum(students.map(({ item }) => item.length)), students: students.length };
  const { file, textHash } = await writeJsonLines(context, storedLines({ ...log, students }));
  return {
    contentHash: textHash,
    report: door.annotate({
      ...reading,
      ...kept,
      trainRecords: 0,
      testRecords: 0,
      guidanceSources: [],
      notes,
      leakage: [],
    }),
    leftOut: door.leftOut,
    answerLog: {
      file,
      names: (await writeJsonLines(context, names.filter(door.admits))).file,
      answers: kept.read,
      items: log.items.length,
      skills: log.skills.length,
      timeless,
    },
  };
}
