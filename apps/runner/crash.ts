/** Why a runner ended without a word. */
import { readFile } from "node:fs/promises";
import type { Failure } from "../../core/jobs/protocol.ts";

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
  stderr: string;
  /** Whether the kernel killed a process for want of memory at about that moment. */
  followsOomKill: boolean;
}

/** How many processes Linux has killed for want of memory, under any limit. Elsewhere, 0. */
export async function countOomKills(): Promise<number> {
  return Number(/^oom_kill (\d+)/m.exec(await readFile("/proc/vmstat", "utf8").catch(() => ""))?.[1] ?? 0);
}

export function failureOf({ code, signal, stderr, followsOomKill }: Exit): Failure {
  const how = signal ? `was killed by ${signal}` : `exited with code ${code}`;
  const message = `The runner ${how} before it finished. ${stderr}`.trim();
  if ((signal === "SIGKILL" && followsOomKill) || stderr.includes("JavaScript heap out of memory")) {
    return { cause: "OUT_OF_MEMORY", message: `Memory ran out. ${message}` };
  }
  return { cause: signal === "SIGKILL" ? "LOST" : "ERROR", message };
}
