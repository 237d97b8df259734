import { join } from "node:path";
import type { EntityManager } from "typeorm";
import { startEmbedded } from "../../server/database/embedded.ts";
import { openDatabase } from "../../server/database/open-database.ts";
import type { TestLab } from "../support/lab.ts";

/** Stops the server, lets `fill` write straight to its database, and starts it again. */
export async function fillWhileStopped<Result>(
  lab: TestLab,
  fill: (db: EntityManager) => Promise<Result>,
): Promise<Result> {
  await lab.kill("SIGTERM");
  const backend = await startEmbedded(join(lab.dataDir, "database"), console.error);
  const source = await openDatabase(backend);
  let result: Result;
  try {
    // This leaves foreign keys unchecked, which halves the time.
    await source.query("SET session_replication_role = replica");
    result = await fill(source.manager);
    await source.query("VACUUM ANALYZE");
  } finally {
    await source.destroy();
    await backend.close();
  }
  // On a new port, as only a server that chose its own takes its jobs with it when it stops.
  lab.url = "";
  await lab.restart();
  return result;
}
