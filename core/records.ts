/** The two kinds of record that every domain reduces to. A record file holds one per line. */
import type { Issue } from "./domains/domain.ts";

export const DOMAINS = ["chess", "l2", "math"] as const;
export type Domain = (typeof DOMAINS)[number];

interface Recorded<Problem> {
  /** Unique within a student's records. */
  id: string;
  problem: Problem;
  /** When the student answered, in Unix milliseconds, where the source says. */
  time?: number;
  /** The first turn word for word, for a record that came as a conversation. */
  prompt?: string;
}

/** What a student answered unaided, right or wrong. Fidelity is measured on these. */
export interface SingleTurnRecord<Problem> extends Recorded<Problem> {
  kind: "single";
  answer: string;
  /** Whether an analysis found the answer a mistake. Only chess test records have it, where one was made. */
  erred?: boolean;
}

/** A real mistake, guidance about it and the canonical correction. Responsiveness is measured on these. */
export interface GuidedRecord<Problem> extends Recorded<Problem> {
  kind: "guided";
  wrongAnswer: string;
  /** The key of a guidance mode. */
  mode: string;
  guidance: string;
  /** The tutor's turn word for word, for a record that came as a conversation. */
  tutorTurn?: string;
  /** Whether the guidance spells the correction out, so that copying it is enough. */
  statesAnswer: boolean;
  correction: string;
}

export type LearnerRecord<Problem> = SingleTurnRecord<Problem> | GuidedRecord<Problem>;

/** Where the student's own answer stood among all that a simulator weighed. */
export interface Likelihood {
  /** 1 for the likeliest. */
  rank: number;
  /** A natural logarithm. */
  logProbability: number;
}

/** A simulator's raw answer to one test record, kept so that a run can be inspected and scored again. */
export interface Prediction {
  recordId: string;
  answer: string;
  /** Guided records only: the answer when told of the mistake but given no guidance. */
  withoutGuidance?: string;
  /** Guided records only: the answer when given the guidance written for another position. */
  withShuffledGuidance?: string;
  /** Single-turn records only, from a simulator that gives probabilities. */
  likelihood?: Likelihood;
}

export type AnswerField = "answer" | "withoutGuidance" | "withShuffledGuidance";

export interface ScoredPrediction extends Prediction {
  score: number;
  scoreWithoutGuidance?: number;
  scoreWithShuffledGuidance?: number;
  /** The texts that a grammar checker was given for this score, with what it found. */
  checked?: { text: string; issues: Issue[] }[];
}

export function targetOf(record: LearnerRecord<unknown>): string {
  return record.kind === "single" ? record.answer : record.correction;
}
