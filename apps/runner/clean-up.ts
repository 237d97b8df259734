/** Leaves nothing of an attempt: no process, however deep or detached, and no scratch folder. */
import { readdirSync, readFileSync, rmSync } from "node:fs";

interface Process {
  pid: number;
  parent: number;
  isMarked: boolean;
}

/** Fails only for a process that has ended meanwhile, or that belongs to another user. */
function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Empty where there is no /proc. */
function listProcesses(mark: string): Process[] {
  const pids = (attempt(() => readdirSync("/proc")) ?? []).map(Number).filter(Boolean);
  return pids.flatMap((pid) => {
    const read = (name: string): string => attempt(() => readFileSync(`/proc/${pid}/${name}`, "utf8")) ?? "";
    const [, state, parent] = /^.*\) (\S) (\d+)/s.exec(read("stat")) ?? [];
    if (!state || state === "Z") return [];
    return [{ pid, parent: Number(parent), isMarked: read("environ").split("\0").includes(mark) }];
  });
}

/**
 * A process group is not enough: torchrun starts each worker in a session of its own. But they all inherit the
 * variable that names the scratch folder, or descend from a process that did.
 */
function processesOf(scratch: string): number[] {
  const processes = listProcesses(`STUDENTSIM_SCRATCH=${scratch}`);
  const found = new Set(processes.filter(({ isMarked }) => isMarked).map(({ pid }) => pid));
  for (const ancestor of found) {
    for (const { pid, parent } of processes) if (parent === ancestor) found.add(pid);
  }
  return [...found].filter((pid) => pid !== process.pid);
}

/** `group` is the runner's process group, which may be the caller's own. */
export function cleanUp(scratch: string, group?: number): void {
  const killGroup = (): unknown => group && attempt(() => process.kill(-group, "SIGKILL"));
  const killed = new Set<number>();
  // One may start another between the listing and its death.
  for (
    let left = processesOf(scratch);
    left.length > 0;
    left = processesOf(scratch).filter((pid) => !killed.has(pid))
  ) {
    for (const pid of left) attempt(() => process.kill(pid, "SIGKILL"));
    for (const pid of left) killed.add(pid);
  }
  if (group !== process.pid) killGroup();
  attempt(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
  if (group === process.pid) killGroup();
}
