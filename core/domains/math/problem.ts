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
}

export type MathRecord = LearnerRecord<MathProblem>;
