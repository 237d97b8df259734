/** The import job: files in, a pool and each student's train and test records out. */
import { Readable } from "node:stream";
import type { ImportInput, ImportResult } from "../../../core/jobs/import.ts";
import { syntheticPgn } from "../../../seeds/demo-cohort.ts";
import { type JobContext, partOf } from "../job-context.ts";
import type { DatasetDraft } from "./draft.ts";
import { importerFor } from "./importers.ts";
import { writeDataset } from "./write-dataset.ts";

/** Where drafting ends, and writing begins, on the job's progress bar. */
const DRAFT_END = 0.7;

async function draftOf({ domain, source, options }: ImportInput, context: JobContext): Promise<DatasetDraft<unknown>> {
  if (source.kind === "synthetic") {
    const { draftChess } = await import("../domains/chess/import/importer.ts");
    const pgn = Buffer.from(syntheticPgn({ seed: options.seed }));
    return draftChess([{ name: "synthetic.pgn", open: () => Readable.from(pgn) }], options, context);
  }
  if (source.kind === "rewritten") {
    const { draftRewritten } = await import("../endpoints/rewrite-guidance.ts");
    return draftRewritten(source, domain, options.seed, context);
  }
  const files = source.files.map(({ name, file }) => ({ name, bytes: file.bytes, open: () => context.read(file) }));
  return (await importerFor(domain, source.kind)).draft(files, options, context);
}

export async function importDataset(input: ImportInput, context: JobContext): Promise<ImportResult> {
  const draft = await draftOf(input, partOf(context, 0, DRAFT_END));
  return writeDataset(draft, input, partOf(context, DRAFT_END, 1));
}
