/** Fidelity for essays: how alike two texts are in the errors that a grammar checker finds in them. */
import type { Issue } from "../domain.ts";
import { wordsOf } from "./words.ts";

/** LanguageTool's names. Issues of any other type are not counted. */
export const ISSUE_TYPES = [
  "misspelling",
  "grammar",
  "typographical",
  "style",
  "uncategorized",
  "whitespace",
  "inconsistency",
] as const;
export type IssueType = (typeof ISSUE_TYPES)[number];

/** Issues per 100 words, for each of `ISSUE_TYPES`. */
export function errorProfile(text: string, issues: Issue[]): number[] {
  const words = wordsOf(text).length;
  return ISSUE_TYPES.map((type) => words && (100 * issues.filter((issue) => issue.type === type).length) / words);
}

/** Half for the overall rate of errors, and half for the rate of each type. */
export function profileSimilarity(one: number[], other: number[]): number {
  const byType = one.map((density, index) => closeness(density, other[index]));
  return (closeness(sum(one), sum(other)) + sum(byType) / byType.length) / 2;
}

function closeness(one: number, other: number): number {
  return one === other ? 1 : Math.min(one, other) / Math.max(one, other);
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
