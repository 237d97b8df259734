import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { resolve } from "node:path";

// Inside the package's own folder, so that another version of it starts afresh.
const CLUSTER = resolve("node_modules/@electric-sql/pglite/.blank-cluster");

/** An embedded database with no tables. Making one takes five seconds, which would be most of many suites. */
export async function blankCluster(): Promise<string> {
  if (existsSync(CLUSTER)) return CLUSTER;
  const own = `${CLUSTER}-${process.pid}`;
  const { createCluster } = await import("../../server/database/create-cluster.ts");
  await createCluster(own);
  // Another suite may have been quicker.
  await rename(own, CLUSTER).catch(() => rm(own, { recursive: true }));
  return CLUSTER;
}
