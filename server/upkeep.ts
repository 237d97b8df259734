import { LessThan } from "typeorm";
import { giveWay } from "./database/give-way.ts";
import type { Lab } from "./lab.ts";
import { log } from "./log.ts";
import { Invitation } from "./users/invitation.ts";
import { Token } from "./users/token.ts";

const FIRST_AFTER_MS = 30_000;
const EVERY_MS = 5 * 60_000;

/** The embedded database has no background workers. One table at a time lets requests in between. */
async function vacuum(db: Lab["db"]): Promise<void> {
  const tables = db.dataSource.entityMetadatas.map(({ tableName }) => tableName);
  // Analysing a large table holds everyone up for a quarter of a second, so it waits for autovacuum's share of changes.
  // Their count is lost at each stop, and growth since the last vacuum stands in for it.
  const changed = await db.sql<{ name: string }[]>`
    SELECT class.relname AS name FROM pg_stat_user_tables JOIN pg_class class ON class.oid = relid
    WHERE n_mod_since_analyze > 50 + reltuples / 10 OR pg_relation_size(relid) > 1.1 * relpages * 8192`;
  const vacuums = [...tables, "pg_statistic"].map((table) => `VACUUM ${table}`);
  for (const statement of [...vacuums, ...changed.map(({ name }) => `ANALYZE ${name}`), "CHECKPOINT"]) {
    await db.query(statement);
    await giveWay(db);
  }
}

async function tidy({ db, files, isDatabaseEmbedded }: Lab): Promise<void> {
  const expired = { expiresAt: LessThan(new Date()) };
  await db.delete(Token, expired);
  await db.delete(Invitation, expired);
  await files.sweep();
  if (isDatabaseEmbedded) await vacuum(db);
}

/** Returns the function that ends it. */
export function startUpkeep(lab: Lab): () => Promise<void> {
  let round = Promise.resolve();
  const run = (): void => {
    round = round.then(() => tidy(lab)).catch((error) => log.error({ error }, "Upkeep failed."));
  };
  const timers = [setTimeout(run, FIRST_AFTER_MS), setInterval(run, EVERY_MS)];
  return () => {
    timers.forEach(clearInterval);
    return round;
  };
}
