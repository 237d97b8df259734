import { z } from "zod";
import type { RewrittenSource } from "../endpoints/rewriting.ts";
import type { Domain } from "../records.ts";
import { type FileRef, fileRefSchema } from "./protocol.ts";

const MAX_STUDENTS = 10_000;
const recordCount = z.int().min(1).max(1_000_000);

/** What is left out is fitted to the data. */
export const importOptionsSchema = z
  .object({
    studentCount: z.int().min(1).max(MAX_STUDENTS).optional(),
    studentNames: z.array(z.string().trim().min(1).max(200)).min(1).max(MAX_STUDENTS).optional(),
    trainRecords: recordCount.optional(),
    testRecords: recordCount.optional(),
    /** For tables: by our name for a column, the file's. */
    columns: z.record(z.string().max(100), z.string().max(500)).optional(),
    allowLeakage: z.boolean().optional(),
    seed: z.int32().min(0).default(42),
  })
  .refine(
    (options) => !(options.studentCount && options.studentNames),
    "Choose students by count or by name, not both",
  );
export type ImportOptions = z.infer<typeof importOptionsSchema>;

/** An importer puts every name in its files to `admits`, and leaves out those who are refused. */
export type DraftOptions = ImportOptions & { admits?(name: string): boolean };

/** The people who have been erased, as hashes under `key`. */
export interface Tombstones {
  key: string;
  personHashes: string[];
}

type NamedFile = { name: string; file: FileRef };

export interface ImportInput {
  domain: Domain;
  source: { kind: "files" | "authors"; files: NamedFile[] } | { kind: "synthetic" } | RewrittenSource;
  options: ImportOptions;
  tombstones?: Tombstones;
  /** That of the original, for a rewritten dataset. */
  roster?: FileRef;
}

export interface LogImportInput {
  logFiles: NamedFile[];
  columns: ImportOptions["columns"];
  tombstones?: Tombstones;
}

/** What the files held, before any student is chosen. */
const readingSchema = z.object({
  format: z.string(),
  /** The source's own units that were kept: games, answers, essays or chat records. */
  read: z.int(),
  /** Individual learners in them. */
  students: z.int(),
  /** `example` names the file, line and cause of the first one. */
  skipped: z.array(z.object({ reason: z.string(), count: z.int(), example: z.string() })),
});
export type Reading = z.infer<typeof readingSchema>;

const splitSchema = z.object({ file: fileRefSchema, singleTurn: z.int(), guided: z.int() });

export const importResultSchema = z.object({
  /** SHA-256 over the records as text, whatever their compression. */
  contentHash: z.string(),
  /** The same over the test records alone. Runs can be paired only where it is equal. */
  testHash: z.string(),
  report: readingSchema.extend({
    /** The sizes asked for, or those fitted to the data. */
    trainRecords: z.int(),
    testRecords: z.int(),
    /** Where the better moves came from, such as "annotations" or an engine's name. Empty without guided records. */
    guidanceSources: z.array(z.string()),
    /** What a reader of the results should know. Viewers see these, so they name no player and no file. */
    notes: z.array(z.string()),
    /** What the leakage checks found. */
    leakage: z.array(z.string()),
    /** Set where the files themselves say that they were generated. */
    isSynthetic: z.boolean().optional(),
  }),
  /** Gzipped JSON Lines of `RosterEntry`. */
  roster: fileRefSchema,
  /** How many erased people the files held. */
  leftOut: z.int(),
  pool: splitSchema,
  students: z.array(z.object({ name: z.string(), rating: z.int().nullable(), train: splitSchema, test: splitSchema })),
});
export type ImportResult = z.infer<typeof importResultSchema>;

export const logImportResultSchema = importResultSchema
  .pick({ contentHash: true, report: true, leftOut: true })
  .extend({
    answerLog: z.object({
      file: fileRefSchema,
      /** The students' outside names, in the log's order. */
      names: fileRefSchema,
      answers: z.int(),
      items: z.int(),
      skills: z.int(),
      /** The reason that there are no real times. */
      timeless: z.string().nullable(),
    }),
  });
export type LogImportResult = z.infer<typeof logImportResultSchema>;
