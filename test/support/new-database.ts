import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { promisify } from "node:util";

// Beside the bundle that made it, so that the next build starts afresh.
const LAB = resolve("dist/test/new-lab");

/** An embedded database as a first start leaves it. Making one takes five seconds, which would be most of many suites. */
export async function newDatabase(cli: string[], env: NodeJS.ProcessEnv): Promise<string> {
  if (!existsSync(LAB)) {
    const own = `${LAB}-${process.pid}`;
    await mkdir(own, { recursive: true });
    await promisify(execFile)(process.execPath, [...cli, "jobs", "list", "--data-dir", own], { env });
    // Another suite may have been quicker.
    await rename(own, LAB).catch(() => rm(own, { recursive: true }));
  }
  return join(LAB, "database");
}
