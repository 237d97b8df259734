import type { Issue } from "../../../core/domains/domain.ts";

/** One grammar checker. Offsets count UTF-16 units, as JavaScript's strings do. */
export interface Backend {
  name: string;
  /** How many texts it may be given at once. */
  concurrency: number;
  check(text: string): Promise<Issue[]>;
  close(): Promise<void>;
}

export interface Checker {
  /** With its version, such as "LanguageTool 6.6". Scores by different checkers cannot be compared. */
  name: string;
  /** The findings for each text, in order. */
  check(texts: string[]): Promise<Issue[][]>;
  close(): Promise<void>;
}
