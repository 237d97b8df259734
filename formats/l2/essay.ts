/** What every format is read into. A `place` is for messages, such as "essays.jsonl, line 12". */
import type { ErrorType } from "../../core/domains/l2/error-types.ts";

/** Indexes into an essay's text. They are equal where something is missing. */
export interface Range {
  start: number;
  end: number;
}

export interface Edit extends Range {
  /** Empty where the span should go. */
  correction: string;
  type: ErrorType | null;
}

export interface Essay {
  learner: string;
  text: string;
  edits: Edit[];
  topic: string | null;
  level: string | null;
  /** Unix milliseconds. */
  time: number | null;
}

export type SkipReason =
  | "unreadable text"
  | "empty text"
  | "overlong text"
  | "repeated text"
  | "unreadable edit"
  | "misplaced edit"
  | "edit without a correction"
  | "edit that is a comment"
  | "overlong edit"
  | "repeated edit";

/** Where a reader puts what it finds. */
export interface EssaySink {
  add(place: string, essay: Essay): void;
  skip(reason: SkipReason, place: string, cause: string): void;
}

export interface TextFile {
  name: string;
  text: string;
}
