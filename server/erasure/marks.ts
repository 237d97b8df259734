/** What an erasure adds to a run's warning, which is shown wherever its scores are. */
export const RECOMPUTED = "Recomputed without a student who was erased.";
export const OUTDATED = "Measured with a model that had learned from someone since erased. Retrain to measure it anew.";

export function withoutMark(warning: string | null, mark: string): string | null {
  return warning?.replace(mark, "").replace("  ", " ").trim() || null;
}

export function withMark(warning: string | null, mark: string): string {
  return `${withoutMark(warning, mark) ?? ""} ${mark}`.trim();
}
