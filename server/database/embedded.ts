import { fork } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { INSTALLATION } from "../../runtime/installation.ts";
import type { Backend } from "./backend.ts";

const PROGRAM = join(INSTALLATION, "dist/server/database/embedded-process.js");
/** By default V8 spends a third of the start on optimising code that has run for the last time. */
const OPTIMISE_ONLY_HOT_CODE = "--wasm-tiering-budget=30000000";

export async function startEmbedded(directory: string, onLost: (reason: string) => void): Promise<Backend> {
  // PGlite has no authentication; mkdtemp's folder is open to this user alone.
  const host = mkdtempSync(join(tmpdir(), "studentsim-"));
  const child = fork(PROGRAM, [directory, join(host, ".s.PGSQL.5432")], {
    stdio: ["ignore", "ignore", "inherit", "ipc"],
    execArgv: [OPTIMISE_ONLY_HOT_CODE, ...process.execArgv],
  });
  const exited = new Promise((resolve) => child.once("exit", resolve));
  await new Promise((resolve, reject) => {
    child.once("message", resolve);
    exited.then(() => reject(new Error(`The database in ${directory} could not be opened.`)));
  });
  const reportLoss = (): void => onLost("The embedded database has stopped. It does so if its disk is full.");
  child.once("exit", reportLoss);

  return {
    // PGlite is a single session: two connections would mix their statements.
    options: {
      host,
      username: "postgres",
      database: "postgres",
      ssl: false,
      port: 5432,
      poolSize: 1,
      extra: { idleTimeoutMillis: 0 },
    },
    isEmbedded: true,
    async close() {
      child.off("exit", reportLoss);
      if (child.connected) child.disconnect();
      await exited;
    },
  };
}
