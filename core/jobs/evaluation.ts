import { z } from "zod";
import type { SubmittedSpec } from "../authors/submitted-spec.ts";
import type { Rated } from "../domains/chess/leela/prior.ts";
import type { PromptedSpec } from "../endpoints/prompted-spec.ts";
import { PART_NAMES } from "../fidelity-parts.ts";
import type { ModelSpec } from "../language-models/model-spec.ts";
import type { ProtocolName } from "../protocols.ts";
import type { Domain } from "../records.ts";
import type { TracingModel } from "../tracing/settings.ts";
import { type FileRef, fileRefSchema } from "./protocol.ts";

export interface TracedSpec {
  kind: "traced";
  model: TracingModel;
  pool: FileRef;
}

export type SimulatorSpec =
  | { kind: "compact"; pooled: FileRef }
  | { kind: "baseline"; name: string; pool: FileRef }
  | { kind: "prior"; priors: Rated<FileRef>[] }
  /** An earlier run's raw answers, to be scored again. */
  | { kind: "stored" }
  | ModelSpec
  | TracedSpec
  | PromptedSpec
  | SubmittedSpec;

export interface StudentFiles {
  id: string;
  pseudonym: string;
  /** For matching the names in submitted files. It never goes into a prompt. */
  outsideName: string;
  test: FileRef;
  /** These two are another student's where that is what the simulator is meant to have. */
  train: FileRef;
  adapter: FileRef | null;
  /** For "stored". */
  predictions: FileRef | null;
}

export interface EvaluateInput {
  domain: Domain;
  protocol: ProtocolName;
  simulator: SimulatorSpec;
  /** In the dataset's order. */
  students: StudentFiles[];
  seed: number;
}

/** The mean worth of the answers; null where the student has none of that kind. */
const share = z.number().min(0).max(1).nullable();

const studentScoresSchema = z.object({
  singleTurnRecords: z.int(),
  guidedRecords: z.int(),
  /** Test records beyond those two, which have no answer. */
  missingAnswers: z.int(),
  fidelity: share,
  /** These two are null unless every single-turn answer came with probabilities. */
  topThree: share,
  logLikelihood: z.number().max(0).nullable(),
  breakdown: z.array(z.object({ part: z.enum(PART_NAMES), records: z.int(), fidelity: share.unwrap() })),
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
  /** The grammar checker, where the domain uses one. */
  checker: z.string().nullable(),
  students: z.array(z.object({ studentId: z.uuid(), predictions: fileRefSchema, scores: studentScoresSchema })),
});
export type EvaluateResult = z.infer<typeof evaluateResultSchema>;
