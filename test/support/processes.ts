import { execFileSync } from "node:child_process";
import type { TestLab } from "./lab.ts";
import { describeOnBothDatabases } from "./postgres.ts";
import { describeWith } from "./prerequisites.ts";

/** For suites that look for runners to kill. Slim containers have no `ps`. */
export const describeWithRunners: typeof describeOnBothDatabases = (name, options, suite) =>
  describeWith("ps", name, () => describeOnBothDatabases("on a server", options, suite));

/** The ids of the job runners that this lab's server has started. */
export function runnersOf(lab: TestLab): number[] {
  const processes = execFileSync("ps", ["-A", "-o", "pid=,ppid=,args="]).toString().split("\n");
  return processes
    .map((line) => line.trim().split(/\s+/))
    .filter(([, parent, ...args]) => Number(parent) === lab.process.pid && args.join(" ").includes("runner/main.js"))
    .map(([pid]) => Number(pid));
}

/** A dead process that nobody has collected yet does not count. */
export function isAlive(pid: number): boolean {
  const processes = execFileSync("ps", ["-A", "-o", "pid=,stat="]).toString();
  return new RegExp(`^\\s*${pid}\\s+[^Z\\s]`, "m").test(processes);
}
