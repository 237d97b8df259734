import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import { failureOf } from "./crash.ts";

it("knows Node's own words for a full heap", () => {
  const hoard = "for (const all = []; ; ) all.push(new Array(1e5).fill(0.5))";
  const node = [process.execPath, "--max-old-space-size=16", "-e", hoard];
  const { status, signal, stderr } = spawnSync("sh", ["-c", 'ulimit -c 0; exec "$@"', "sh", ...node]);
  const exit = { code: status, signal, stderr: String(stderr).slice(-4000), followsOomKill: false };
  expect(failureOf(exit).cause).toBe("OUT_OF_MEMORY");
});

it.each([
  ["SIGKILL", true, "OUT_OF_MEMORY"],
  ["SIGKILL", false, "LOST"],
  ["SIGSEGV", true, "ERROR"],
] as const)("takes %s, with the kernel short of memory: %s, as %s", (signal, followsOomKill, cause) => {
  expect(failureOf({ code: null, signal, stderr: "", followsOomKill }).cause).toBe(cause);
});
