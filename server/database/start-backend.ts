import { join } from "node:path";
import { log } from "../log.ts";
import type { Backend } from "./backend.ts";
import { startEmbedded } from "./embedded.ts";

/** Going on without the database, or beside another server, could only do harm. A restart recovers everything. */
function exitBecause(reason: string): void {
  log.fatal(reason);
  process.exit(1);
}

export async function startBackend(dataDirectory: string, databaseUrl: string | undefined): Promise<Backend> {
  if (!databaseUrl) return startEmbedded(join(dataDirectory, "database"), exitBecause);
  const { connectExternal } = await import("./external.ts");
  return connectExternal(databaseUrl, exitBecause);
}
