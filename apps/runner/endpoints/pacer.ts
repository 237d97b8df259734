import { setTimeout } from "node:timers/promises";

/** Spaces requests evenly, since providers enforce a limit per minute over spans as short as a second. */
export class Pacer {
  private nextAt = 0;
  private readonly gapMs: number;

  constructor(requestsPerMinute = Number.POSITIVE_INFINITY) {
    this.gapMs = 60_000 / requestsPerMinute;
  }

  async turn(signal: AbortSignal): Promise<void> {
    while (performance.now() < this.nextAt) await setTimeout(this.nextAt - performance.now(), null, { signal });
    signal.throwIfAborted();
    this.nextAt = performance.now() + this.gapMs;
  }

  /** Holds back every request, and not only the one that was told to wait. */
  pause(milliseconds: number): void {
    this.nextAt = Math.max(this.nextAt, performance.now() + milliseconds);
  }
}
