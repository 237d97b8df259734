import { renameSync, rmSync } from "node:fs";
import { PGlite } from "@electric-sql/pglite";

/** Everyone waits while a segment of the log is made, which at the usual 16 MB can take a fifth of a second. */
const SMALL_LOG_SEGMENTS = "--wal-segsize=4";

/** Made aside and renamed, so that a first start that is killed leaves no half-made database. */
export async function createCluster(directory: string): Promise<void> {
  const unfinished = `${directory}.new`;
  rmSync(unfinished, { recursive: true, force: true });
  await (await PGlite.create(unfinished, { initDbStartParams: [SMALL_LOG_SEGMENTS] })).close();
  renameSync(unfinished, directory);
}
