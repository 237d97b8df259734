import { z } from "zod";
import { type FileRef, fileRefSchema } from "./protocol.ts";

export interface EvaluateInput {
  /** The stage 1 weights. */
  pooled: FileRef;
  /** In the dataset's order. With an `adapter`, the simulator answers as the student that it was trained on. */
  students: { id: string; test: FileRef; adapter: FileRef | null }[];
  seed: number;
}

/** The share of records answered as the target was; null where the student has none of that kind. */
const share = z.number().min(0).max(1).nullable();

export const studentScoresSchema = z.object({
  singleTurnRecords: z.int(),
  guidedRecords: z.int(),
  fidelity: share,
  responsiveness: share,
  /** Responsiveness to guidance that states the answer, and to guidance that does not. */
  answerStated: share,
  answerWithheld: share,
  /** The two controls, on the same guided records. */
  noGuidance: share,
  shuffledGuidance: share,
  modes: z.array(z.object({ mode: z.string(), records: z.int(), responsiveness: share.unwrap() })),
});
export type StudentScores = z.infer<typeof studentScoresSchema>;

export const evaluateResultSchema = z.object({
  students: z.array(z.object({ studentId: z.uuid(), predictions: fileRefSchema, scores: studentScoresSchema })),
});
export type EvaluateResult = z.infer<typeof evaluateResultSchema>;
