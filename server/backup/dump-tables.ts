import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { constants, createGzip } from "node:zlib";
import type { EntityManager } from "typeorm";
import { DATA_FORMAT } from "../data-format.ts";
import { type Manifest, tableEntry } from "./archive.ts";
import { printValuesExactly, quoted, tablesIn } from "./catalog.ts";

/** A row can be a few bytes or a few megabytes, so each fetch is sized by the one before. */
const [FETCH_CHARACTERS, MAX_FETCH_ROWS] = [2 ** 20, 2000];

/** Resolves to the number of rows. */
async function dumpTable(db: EntityManager, table: string, columns: string[], path: string): Promise<number> {
  const cells = columns.map((column) => `${quoted(column)}::text`);
  await db.query(
    `DECLARE dump NO SCROLL CURSOR FOR SELECT to_json(ARRAY[${cells}])::text AS line FROM ${quoted(table)}`,
  );
  let count = 0;
  async function* lines(): AsyncGenerator<string> {
    for (let wanted = 8; ; ) {
      const rows: { line: string }[] = await db.query(`FETCH ${wanted} FROM dump`);
      const text = rows.map(({ line }) => `${line}\n`).join("");
      count += rows.length;
      yield text;
      if (rows.length < wanted) return;
      wanted = Math.min(Math.ceil((wanted * FETCH_CHARACTERS) / text.length), wanted * 4, MAX_FETCH_ROWS);
    }
  }
  await pipeline(lines, createGzip({ level: constants.Z_BEST_SPEED }), createWriteStream(path));
  await db.query("CLOSE dump");
  return count;
}

/** Writes every table into `folder`. `db` must be a transaction that sees one moment throughout. */
export async function dumpTables(db: EntityManager, folder: string): Promise<Manifest> {
  await printValuesExactly(db);
  const [{ now }] = await db.sql`SELECT now()`;
  const applied: { name: string }[] = await db.sql`SELECT name FROM migrations ORDER BY timestamp`;
  const tables: Manifest["tables"] = [];
  for (const { name, types } of await tablesIn(db)) {
    if (name === "migrations") continue;
    const columns = Object.keys(types);
    tables.push({ name, columns, rows: await dumpTable(db, name, columns, join(folder, tableEntry(name))) });
  }
  const [{ sequences }] = await db.sql`
    SELECT coalesce(json_object_agg(sequencename, last_value::text), '{}') AS sequences FROM pg_sequences
    WHERE schemaname = current_schema() AND last_value IS NOT NULL AND sequencename <> 'migrations_id_seq'`;
  const migrations = applied.map(({ name }) => name);
  return { format: DATA_FORMAT, migrations, takenAt: now.toISOString(), tables, sequences };
}
