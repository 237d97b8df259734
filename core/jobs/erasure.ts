/** An ERASE job rewrites, without one person, the files that they share with the others in a dataset. */
import { z } from "zod";
import type { Domain } from "../records.ts";
import { importResultSchema } from "./import.ts";
import { type FileRef, fileRefSchema } from "./protocol.ts";

export interface EraseInput {
  domain: Domain;
  key: string;
  personHash: string;
  /** The person as a student of this dataset, if they are one. */
  students: { id: string; train: FileRef }[];
  roster: FileRef | null;
  pool: FileRef | null;
  log: { file: FileRef; names: FileRef } | null;
  /** Tutor trainings' held-out episodes. */
  heldOut: FileRef[];
}

/** Null is a file that cannot have held anything of theirs. */
export const eraseResultSchema = z.object({
  roster: fileRefSchema.nullable(),
  pool: importResultSchema.shape.pool.nullable(),
  log: z.object({ file: fileRefSchema, names: fileRefSchema, students: z.int(), answers: z.int() }).nullable(),
  heldOut: z.array(z.object({ replaces: z.uuid(), file: fileRefSchema, count: z.int() })),
});
export type EraseResult = z.infer<typeof eraseResultSchema>;
