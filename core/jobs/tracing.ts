/** A TRACE job trains one model with one fold of the students held out, and tests it on them. */
import { z } from "zod";
import type { TracingModel, TracingSettings } from "../tracing/settings.ts";
import { type FileRef, fileRefSchema } from "./protocol.ts";

export interface TraceInput {
  log: FileRef;
  model: TracingModel;
  /** From 0. */
  fold: number;
  settings: TracingSettings;
}

/** `without` holds the value again with each scored student left out in turn, which intervals are made from. */
const scoreSchema = z.object({ value: z.number(), without: z.array(z.number()) });

const foldScoresSchema = z.object({
  /** Those that were scored: all but the first of each window. */
  answers: z.int(),
  auc: scoreSchema,
  accuracy: scoreSchema,
  loss: scoreSchema,
  /** Ten equal ranges of the predicted chance. `predicted` is the sum of those chances. */
  calibration: z.array(z.object({ answers: z.int(), right: z.int(), predicted: z.number() })),
});
export type FoldScores = z.infer<typeof foldScoresSchema>;

export const traceResultSchema = z.object({
  /** The model, as ONNX. */
  weights: fileRefSchema,
  parameters: z.int(),
  /** The one that was kept. 0 for a model that does not train by epochs. */
  epoch: z.int(),
  /** Answers in the whole log that the protocol dropped as repeats. */
  droppedRepeats: z.int(),
  scores: foldScoresSchema,
});
export type TraceResult = z.infer<typeof traceResultSchema>;
