import type { FileRef } from "../../../core/jobs/protocol.ts";
import type { Question } from "../../../core/language-models/question.ts";

/** One loaded base model, which answers greedily as any of its adapters. */
export interface Answerer {
  /** `adapter` is a PEFT folder as a tar file, or null for the base model. Gives raw text, in the order asked. */
  answer(
    adapter: FileRef | null,
    questions: Question[],
    progress: (fraction: number) => Promise<void>,
  ): Promise<string[]>;
  close(): Promise<void>;
}
