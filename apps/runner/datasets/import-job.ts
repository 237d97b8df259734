/** The import job: files in, a pool and each student's train and test records out, or else an answer log. */
import { Readable } from "node:stream";
import type {
  DraftOptions,
  ImportInput,
  ImportResult,
  LogImportInput,
  LogImportResult,
} from "../../../core/jobs/import.ts";
import type { SourceFile } from "../../../formats/source-file.ts";
import { syntheticPgn } from "../../../seeds/demo-cohort.ts";
import { type JobContext, partOf } from "../job-context.ts";
import { Doorkeeper } from "./doorkeeper.ts";
import type { DatasetDraft } from "./draft.ts";
import { importerFor } from "./importers.ts";
import { writeDataset } from "./write-dataset.ts";

/** Where drafting ends, and writing begins, on the job's progress bar. */
const DRAFT_END = 0.7;

const sourceFiles = (files: LogImportInput["logFiles"], context: JobContext): SourceFile[] =>
  files.map(({ name, file }) => ({ name, bytes: file.bytes, open: () => context.read(file) }));

async function draftOf(
  { domain, source }: ImportInput,
  options: DraftOptions,
  context: JobContext,
): Promise<DatasetDraft<unknown>> {
  if (source.kind === "synthetic") {
    const { draftChess } = await import("../domains/chess/import/importer.ts");
    const pgn = Buffer.from(syntheticPgn({ seed: options.seed }));
    return draftChess([{ name: "synthetic.pgn", open: () => Readable.from(pgn) }], options, context);
  }
  if (source.kind === "rewritten") {
    const { draftRewritten } = await import("../endpoints/rewrite-guidance.ts");
    return draftRewritten(source, domain, options.seed, context);
  }
  return (await importerFor(domain, source.kind)).draft(sourceFiles(source.files, context), options, context);
}

export function importDataset(input: LogImportInput, context: JobContext): Promise<LogImportResult>;
export function importDataset(input: ImportInput, context: JobContext): Promise<ImportResult>;
export async function importDataset(input: ImportInput | LogImportInput, context: JobContext): Promise<object> {
  if ("logFiles" in input) {
    const { importLog } = await import("./import-log.ts");
    return importLog(
      sourceFiles(input.logFiles, context),
      input.columns,
      context,
      new Doorkeeper("math", input.tombstones),
    );
  }
  const door = new Doorkeeper(input.domain, input.tombstones);
  const draft = await draftOf(input, { ...input.options, admits: door.admits }, partOf(context, 0, DRAFT_END));
  return writeDataset(draft, input, partOf(context, DRAFT_END, 1), door);
}
