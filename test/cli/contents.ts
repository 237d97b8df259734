/** What a lab holds, read without any of the backup's code. */

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { startEmbedded } from "../../server/database/embedded.ts";

/** By path, the hash of each file under `folder`. */
export function filesIn(folder: string): Record<string, string> {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const files = paths.filter((path) => statSync(join(folder, path)).isFile());
  const hashOf = (path: string): string =>
    createHash("sha256")
      .update(readFileSync(join(folder, path)))
      .digest("hex");
  return Object.fromEntries(files.map((path) => [path, hashOf(path)]));
}

export async function withClient<Result>(
  config: pg.ClientConfig,
  work: (client: pg.Client) => Promise<Result>,
): Promise<Result> {
  const client = new pg.Client(config);
  await client.connect();
  return work(client).finally(() => client.end());
}

/** Each table's rows as the database prints them, with the sequences and the foreign keys. */
export async function tablesOf(client: pg.Client): Promise<Record<string, string[]>> {
  const column = async (sql: string): Promise<string[]> => (await client.query(sql)).rows.map(({ it }) => it).sort();
  await client.query("SET TimeZone = 'UTC'");
  const tables: Record<string, string[]> = {
    sequences: await column("SELECT concat(sequencename, ' ', last_value) AS it FROM pg_sequences"),
    keys: await column("SELECT conname || pg_get_constraintdef(oid) AS it FROM pg_constraint WHERE contype = 'f'"),
  };
  for (const name of await column("SELECT tablename AS it FROM pg_tables WHERE schemaname = 'public'")) {
    tables[name] = await column(`SELECT held::text AS it FROM ${name} held`);
  }
  return tables;
}

/** No server may be using the directory. */
export async function embeddedTablesIn(dataDir: string): Promise<Record<string, string[]>> {
  const backend = await startEmbedded(join(dataDir, "database"), console.error);
  return withClient({ host: backend.options.host, user: "postgres" }, tablesOf).finally(() => backend.close());
}
