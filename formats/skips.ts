import type { Reading } from "../core/jobs/import.ts";

/** What was left out, counted by reason, with the first example of each. */
export class Skips {
  private readonly byReason = new Map<string, Reading["skipped"][number]>();

  add(reason: string, example: string, count = 1): void {
    const skipped = this.byReason.get(reason) ?? { reason, count: 0, example };
    skipped.count += count;
    this.byReason.set(reason, skipped);
  }

  list(): Reading["skipped"] {
    return [...this.byReason.values()].sort((one, other) => other.count - one.count);
  }
}
