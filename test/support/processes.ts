import { execFileSync } from "node:child_process";
import type { TestLab } from "./lab.ts";
import { describeOnBothDatabases } from "./postgres.ts";
import { describeWith } from "./prerequisites.ts";

/** For suites that look for runners to kill. Slim containers have no `ps`. */
export const describeWithRunners: typeof describeOnBothDatabases = (name, options, suite) =>
  describeWith("ps", name, () => describeOnBothDatabases("on a server", options, suite));

/** The ids of the job runners whose supervisors this lab's server has started. */
export function runnersOf(lab: TestLab): number[] {
  const lines = execFileSync("ps", ["-A", "-o", "pid=,ppid=,args="]).toString().split("\n");
  const processes = lines.map((line) => line.trim().split(/\s+/));
  const supervisors = processes.filter(([, parent]) => Number(parent) === lab.process.pid).map(([pid]) => pid);
  return processes
    .filter(([, parent, ...args]) => supervisors.includes(parent) && args.join(" ").includes("runner/main.js"))
    .map(([pid]) => Number(pid));
}

/** A dead process that nobody has collected yet does not count. */
export function isAlive(pid: number): boolean {
  const processes = execFileSync("ps", ["-A", "-o", "pid=,stat="]).toString();
  return new RegExp(`^\\s*${pid}\\s+[^Z\\s]`, "m").test(processes);
}
