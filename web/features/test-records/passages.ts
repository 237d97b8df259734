import type { Issue } from "../../../core/domains/domain.ts";

interface Passage {
  start: number;
  text: string;
  /** Those that cover all of it, the narrowest first. */
  issues: Issue[];
}

/** Cuts a text wherever an issue begins or ends, since issues can overlap and marks cannot. */
export function passagesOf(text: string, issues: Issue[]): Passage[] {
  const cuts = [...new Set([0, ...issues.flatMap(({ start, end }) => [start, end])])]
    .filter((cut) => cut < text.length)
    .sort((one, other) => one - other);
  const narrowestFirst = issues.toSorted((one, other) => one.end - one.start - (other.end - other.start));
  return cuts.map((start, index) => ({
    start,
    text: text.slice(start, cuts[index + 1]),
    issues: narrowestFirst.filter((issue) => issue.start <= start && start < issue.end),
  }));
}
