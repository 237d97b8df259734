import type { LearnerRecord } from "../../records.ts";

export interface Option {
  letter: string;
  /** Empty where the source gives only which option was chosen. */
  text: string;
}

/** Answers are an option's letter, or free text where there are no options. */
export interface MathProblem {
  /** Names the question within the dataset. */
  item: string;
  skills: string[];
  question: string | null;
  options: Option[];
  /** The right answer, where the source gives it. */
  key: string | null;
  /** Guided records: the options as the tutor's turn letters them, if that differs. The correction is one of these. */
  revisedOptions?: Option[];
  /** Who answered, as a number within the dataset. A learner answers a question once. */
  learner?: number;
}

export type MathRecord = LearnerRecord<MathProblem>;

export const LETTERS = "ABCDEFGHIJ";

/** The options that a record's target is one of. */
export function offeredIn({ kind, problem }: MathRecord): Option[] {
  return (kind === "guided" && problem.revisedOptions) || problem.options;
}

/** What the student gave before any guidance. */
export function firstAnswerOf(record: MathRecord): string {
  return record.kind === "single" ? record.answer : record.wrongAnswer;
}

export function labelOf({ letter, text }: Option): string {
  return text ? `${letter}) ${text}` : letter;
}
