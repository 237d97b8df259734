/** PGlite in a process of its own, so that a long statement never stalls the server's event loop. */

import { once } from "node:events";
import { existsSync, fdatasyncSync, openSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { waitForLock } from "fs-native-extensions";
import { createCluster } from "./create-cluster.ts";
import { sessionServer } from "./session-socket.ts";

interface Internals {
  POSTGRES_MAIN_LONGJMP: number;
  Module: {
    NODEFS: { stream_ops: { fsync?: (stream: { nfd?: number }) => number } };
    _PostgresMainLoopOnce(): void;
  };
}

const SETTINGS = [
  "wal_sync_method=fsync",
  // A recycled log segment would keep the rows of someone who has since been erased.
  "wal_recycle=off",
  // Everything else waits while a table is analysed, so its sample is small.
  "default_statistics_target=10",
  "work_mem=32MB",
  "random_page_cost=1.1",
];

const [directory, socketPath] = process.argv.slice(2);

/** PGlite starts with fsync off (-F), and its file layer drops the call even when it is on. */
async function openDurably(): Promise<PGlite> {
  const startParams = [
    ...PGlite.defaultStartParams.filter((flag) => flag !== "-F"),
    ...SETTINGS.flatMap((setting) => ["-c", setting]),
  ];
  const db = await PGlite.create(directory, { startParams });
  (db as unknown as Internals).Module.NODEFS.stream_ops.fsync = ({ nfd }) => {
    if (nfd !== undefined) fdatasyncSync(nfd);
    return 0;
  };
  return db;
}

/** PGlite swallows a panic, as when its log finds no room, and then never answers. A new start recovers from the log. */
function exitOnPanic({ Module, POSTGRES_MAIN_LONGJMP }: Internals): void {
  const step = Module._PostgresMainLoopOnce;
  Module._PostgresMainLoopOnce = () => {
    try {
      step();
    } catch (error) {
      // An ordinary SQL error leaves the loop with this status.
      if (Object(error).status === POSTGRES_MAIN_LONGJMP) throw error;
      process.exit(1);
    }
  };
}

// Ctrl-C reaches the whole process group, and the server still has statuses to write.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => {});
process.on("exit", () => rmSync(dirname(socketPath), { recursive: true, force: true }));
const serverGone = new Promise((resolve) => (process.connected ? process.once("disconnect", resolve) : resolve(null)));

// The database of a killed server may still be closing.
await waitForLock(openSync(`${directory}.lock`, "a+"));
if (!existsSync(directory)) await createCluster(directory);
const db = await openDurably();
exitOnPanic(db as unknown as Internals);
await once(sessionServer(db).listen(socketPath), "listening");
if (process.connected) process.send?.("ready");

await serverGone;
await db.close();
process.exit(0);
