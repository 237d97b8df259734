import { setTimeout } from "node:timers/promises";
import { Presets, SingleBar } from "cli-progress";
import { InputError } from "../../core/input-error.ts";
import type { Client } from "./client.ts";
import { printable } from "./output.ts";

/** The pause between two polls grows with the wait, so that a long job does not share its processor with them. */
const POLL = { leastMs: 100, mostMs: 1500, shareOfWait: 0.02 };

export const JOB_FIELDS = "id name status progress phase waitReason error";

export interface JobState {
  id: string;
  name: string;
  status: string;
  progress: number;
  phase: string | null;
  waitReason: string | null;
  error: string | null;
}

/**
 * Shows progress on stderr until no job can move, and throws unless they all came through.
 * Ctrl-C calls `cancel`, so that no work that the user gave up on is left queued.
 */
export async function followJobs(
  poll: () => Promise<{ progress: number; jobs: JobState[] }>,
  cancel: () => Promise<unknown>,
): Promise<void> {
  const format = "{bar} {percentage}% {duration_formatted} {doing}";
  const bar = new SingleBar(
    { format, barsize: 24, noTTYOutput: true, notTTYSchedule: 10_000, clearOnComplete: true },
    Presets.shades_classic,
  );
  let isInterrupted = false;
  const interrupt = (): void => {
    isInterrupted = true;
  };
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt);
  bar.start(1, 0, { doing: "Queued" });
  const startedAt = Date.now();
  try {
    for (;;) {
      const { progress, jobs } = await poll();
      const running = jobs.filter(({ status }) => status === "RUNNING");
      const isQueued = jobs.some(({ status }) => status === "QUEUED");
      const waiting = jobs.find(({ waitReason }) => waitReason)?.waitReason ?? (isQueued ? "Queued" : "Ended");
      bar.update(progress, {
        doing: printable(running.map(({ name, phase }) => `${name}: ${phase}`).join("; ") || waiting),
      });
      if (running.length === 0 && !isQueued) {
        const stopped =
          jobs.find(({ status }) => status === "FAILED") ?? jobs.find(({ status }) => status === "CANCELLED");
        if (!stopped) return;
        throw new InputError(stopped.status === "FAILED" ? `${stopped.name} failed. ${stopped.error}` : "Cancelled.");
      }
      if (isInterrupted) await cancel();
      else await setTimeout(Math.min(POLL.mostMs, POLL.leastMs + POLL.shareOfWait * (Date.now() - startedAt)));
    }
  } finally {
    bar.stop();
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
  }
}

export function followGroup(client: Client, kind: "experiment" | "sweep" | "tracing", id: string): Promise<void> {
  return followJobs(
    () => client.read(kind, id, `progress jobs { ${JOB_FIELDS} }`),
    () => client.cancel(kind, id),
  );
}

export function followJob(client: Client, id: string): Promise<void> {
  return followJobs(
    () => client.read<JobState>("job", id, JOB_FIELDS).then((job) => ({ progress: job.progress, jobs: [job] })),
    () => client.cancel("job", id),
  );
}
