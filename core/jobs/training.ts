import { z } from "zod";
import type { Rated } from "../domains/chess/leela/prior.ts";
import type { Domain } from "../records.ts";
import { type FileRef, fileRefSchema } from "./protocol.ts";

export const trainedSchema = z.object({
  weights: fileRefSchema,
  parameters: z.int(),
  records: z.int(),
  steps: z.int(),
  /** Mean training loss at the end. */
  loss: z.number(),
  /** These three are for language models. */
  baseModel: z.string().optional(),
  versions: z.record(z.string(), z.string()).optional(),
  gpuHours: z.number().optional(),
});
export type Trained = z.infer<typeof trainedSchema>;

export interface TrainPooledInput<Recipe = object> {
  domain: Domain;
  /** "naive" trains the baseline that sees neither the student nor any guidance. */
  variant: "pooled" | "naive";
  pool: FileRef;
  /** For the pooled variant of compact chess. */
  priors?: Rated<FileRef>[];
  recipe: Recipe;
  seed: number;
}

export interface TrainStudentsInput<Recipe = object> {
  domain: Domain;
  pooled: FileRef;
  /** In the dataset's order. Seeds follow that order and never an id, so that any server gives the same result. */
  students: { id: string; pseudonym: string; train: FileRef }[];
  recipe: Recipe;
  seed: number;
}
export const trainStudentsResultSchema = z.object({ adapters: z.array(trainedSchema.extend({ studentId: z.uuid() })) });
export type TrainStudentsResult = z.infer<typeof trainStudentsResultSchema>;
