/** Looks for text everywhere that a lab could have left it. It knows no table and no file by name. */

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import pg from "pg";
import { expect } from "vitest";
import { startEmbedded } from "../../server/database/embedded.ts";
import type { TestLab } from "./lab.ts";

const GZIP = Buffer.from([0x1f, 0x8b, 0x08]);

/** A running database drops files of its own whenever it vacuums, and a file that is gone holds nothing. */
function bytesOf(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    if (["ENOENT", "EISDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return Buffer.alloc(0);
    throw error;
  }
}

/** The files that hold the text in any letter case, the embedded database's among them. */
export function filesWith(dataDir: string, texts: string[]): Record<string, string[]> {
  const found = Object.fromEntries(texts.map((text): [string, string[]] => [text, []]));
  for (const path of readdirSync(dataDir, { recursive: true, encoding: "utf8" })) {
    const bytes = bytesOf(join(dataDir, path));
    const isGzipped = !path.startsWith("database") && bytes.subarray(0, GZIP.length).equals(GZIP);
    const content = (isGzipped ? gunzipSync(bytes) : bytes).toString("latin1").toLowerCase();
    for (const text of texts) if (content.includes(text.toLowerCase())) found[text].push(path);
  }
  return found;
}

/** The tables that hold the text. PostgreSQL compresses long values, which a search of its files would miss. */
async function tablesWith(
  query: (sql: string, values?: string[]) => Promise<{ name: string }[]>,
  text: string,
): Promise<string[]> {
  const found: string[] = [];
  for (const { name } of await query(
    "SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public' ORDER BY 1",
  )) {
    const rows = await query(`SELECT 1 FROM "${name}" held WHERE strpos(lower(held::text), lower($1)) > 0 LIMIT 1`, [
      text,
    ]);
    if (rows.length > 0) found.push(name);
  }
  return found;
}

/** Kills the server without a chance to tidy up, and gives the tables and files that hold each text. */
export async function tracesIn(lab: TestLab, texts: string[]): Promise<Record<string, string[]>> {
  await expect.poll(() => readdirSync(join(lab.dataDir, "runners"))).toEqual([]);
  const traces = filesWith(lab.dataDir, texts);
  await lab.kill("SIGKILL");
  const backend = await startEmbedded(join(lab.dataDir, "database"), console.error);
  const client = new pg.Client({ host: backend.options.host, user: "postgres" });
  try {
    await client.connect();
    const query = async (sql: string, values?: string[]): Promise<{ name: string }[]> =>
      (await client.query(sql, values)).rows;
    for (const text of texts) traces[text].push(...(await tablesWith(query, text)).map((table) => `table ${table}`));
  } finally {
    await client.end();
    await backend.close();
  }
  return traces;
}
