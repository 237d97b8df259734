/** What the server and a runner say to each other about commands, and about adapters that other code trained. */
import { z } from "zod";
import { type FileRef, fileRefSchema } from "../jobs/protocol.ts";
import type { ModelRecipe } from "../language-models/recipe.ts";
import type { Domain } from "../records.ts";
import type { Declaration } from "./declaration.ts";

export interface NamedStudent {
  id: string;
  pseudonym: string;
  outsideName: string;
}

export interface GivenAdapter {
  /** Null for the pooled adapter. */
  studentId: string | null;
  weights: FileRef;
  baseModel: string;
  versions: Record<string, string>;
}

export interface CommandInput {
  declaration: Declaration;
  parameters: Record<string, string>;
  domain: Domain;
  isSynthetic: boolean;
  seed: number;
  recipe: ModelRecipe | null;
  /** Only the records that the declaration asks for can be read. */
  pool: FileRef | null;
  students: (NamedStudent & { train: FileRef | null; test: FileRef | null })[];
  adapters: GivenAdapter[];
}

export interface RegisterInput {
  files: { name: string; file: FileRef }[];
  domain: Domain;
  students: NamedStudent[];
  /** For a lone adapter: `pooled`, or its student's name. */
  owner: string | null;
  baseModel: string | null;
  /** The base model of the adapter that these are said to continue. */
  parentModel: string | null;
}

const foundAdapterSchema = z.object({
  studentId: z.uuid().nullable(),
  weights: fileRefSchema,
  baseModel: z.string(),
  versions: z.record(z.string(), z.string()),
  parameters: z.int(),
});
export type FoundAdapter = z.infer<typeof foundAdapterSchema>;

export const registerResultSchema = z.object({ adapters: z.array(foundAdapterSchema) });
export type RegisterResult = z.infer<typeof registerResultSchema>;

export const commandResultSchema = z.object({
  adapters: z.array(
    foundAdapterSchema.extend({
      records: z.int32().nullable(),
      steps: z.int32().nullable(),
      loss: z.number().nullable(),
    }),
  ),
  /** Pseudonyms. */
  failedStudents: z.array(z.string()),
  gpuHours: z.number(),
  /** The JSON of the authors' `eval` or `baselines`, as it was written. */
  results: z.unknown(),
  answers: z.array(z.object({ name: z.string(), file: fileRefSchema })),
});
export type CommandResult = z.infer<typeof commandResultSchema>;
