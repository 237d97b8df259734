import type { LogImportInput, LogImportResult } from "../../../core/jobs/import.ts";
import { readLog } from "../../../formats/answer-logs/read-log.ts";
import { storedLines } from "../../../formats/answer-logs/stored-log.ts";
import type { SourceFile } from "../../../formats/source-file.ts";
import type { JobContext } from "../job-context.ts";
import { writeJsonLines } from "../json-lines.ts";

/** Where reading ends, and writing begins, on the job's progress bar. */
const READING_END = 0.9;

export async function importLog(
  files: SourceFile[],
  columns: LogImportInput["columns"],
  context: JobContext,
): Promise<LogImportResult> {
  const { log, names, reading, notes, timeless } = await readLog(files, columns, (share) =>
    context.progress(share * READING_END, "Reading answers"),
  );
  await context.progress(READING_END, "Writing the log");
  const { file, textHash } = await writeJsonLines(context, storedLines(log));
  return {
    contentHash: textHash,
    report: { ...reading, trainRecords: 0, testRecords: 0, guidanceSources: [], notes, leakage: [] },
    answerLog: {
      file,
      names: (await writeJsonLines(context, names)).file,
      answers: reading.read,
      items: log.items.length,
      skills: log.skills.length,
      timeless,
    },
  };
}
