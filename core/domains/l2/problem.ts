import type { LearnerRecord } from "../../records.ts";

/**
 * A single-turn record's answer is the learner's text. In a guided record that text is the wrong answer, and the
 * correction is what should stand in place of `error.wrong`, or "delete".
 */
export interface EssayProblem {
  topic: string | null;
  level: string | null;
  /** Guided records: the error with the words around it. `wrong` is empty where a word is missing. */
  error?: { before: string; wrong: string; after: string; type: string | null };
  /** Tells learners apart within the pool. */
  learner?: number;
}

export type EssayRecord = LearnerRecord<EssayProblem>;
