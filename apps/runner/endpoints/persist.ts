import { setTimeout } from "node:timers/promises";
import type { Fault } from "../../../runtime/endpoints/send.ts";
import type { Pacer } from "./pacer.ts";

const TRIES: Record<Fault["fault"], number> = {
  "rate limit": 10,
  unavailable: 5,
  timeout: 2,
  setup: 1,
  filtered: 1,
  rejected: 1,
};
const FIRST_BACKOFF_MS = 500;
const MAX_BACKOFF_MS = 30_000;
/** Longer than this is a daily quota, for which a job should not hold its slot. */
const MAX_PAUSE_MS = 600_000;

/** Repeats a request for as long as that can help, and gives its last outcome. */
export async function persist<Answer extends object>(
  request: () => Promise<Answer | Fault>,
  pacer: Pacer,
  signal: AbortSignal,
): Promise<Answer | Fault> {
  for (let tries = 1; ; tries++) {
    signal.throwIfAborted();
    const outcome = await request();
    if (!("fault" in outcome) || tries >= TRIES[outcome.fault]) return outcome;
    const backoff = Math.min(FIRST_BACKOFF_MS * 2 ** (tries - 1), MAX_BACKOFF_MS) * (1 - Math.random() / 4);
    const wait = outcome.retryAfterMs ?? backoff;
    if (wait > MAX_PAUSE_MS) {
      return { ...outcome, fault: "setup", message: `It asks for a pause of ${Math.ceil(wait / 60_000)} minutes.` };
    }
    if (outcome.fault === "rate limit" || outcome.retryAfterMs !== undefined) pacer.pause(wait);
    else await setTimeout(wait, null, { signal });
  }
}
