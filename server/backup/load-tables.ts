import { createReadStream } from "node:fs";
import { join } from "node:path";
import { type EntityManager, MigrationExecutor } from "typeorm";
import { InputError } from "../../core/input-error.ts";
import { streamStoredLines } from "../../formats/stored-lines.ts";
import { type Manifest, tableEntry } from "./archive.ts";
import { quoted, type Table, tablesIn } from "./catalog.ts";

const misfit = (table: string): InputError =>
  new InputError(`The backup's table ${table} does not fit the migrations that it names.`);

/** Only names and types that the database itself gave become SQL. */
async function loadTable(db: EntityManager, { name, types }: Table, manifest: Manifest, folder: string): Promise<void> {
  const dumped = manifest.tables.find((table) => table.name === name);
  if (!dumped?.columns.every((column) => Object.hasOwn(types, column))) throw misfit(name);
  const cells = dumped.columns.map((column, place) => `CAST(cells ->> ${place} AS ${types[column]})`);
  const insert = `INSERT INTO ${quoted(name)} (${dumped.columns.map(quoted)})
    SELECT ${cells} FROM jsonb_array_elements($1::jsonb) cells`;
  let count = 0;
  for await (const rows of streamStoredLines(createReadStream(join(folder, tableEntry(name))))) {
    if (rows.length > 0) await db.query(insert, [JSON.stringify(rows)]);
    count += rows.length;
  }
  if (count !== dumped.rows) throw misfit(name);
}

/** Tables refer to each other in circles, so no order of loading would do. Adding a key back checks every row. */
async function withoutForeignKeys(db: EntityManager, work: () => Promise<void>): Promise<void> {
  const keys: { owner: string; name: string; definition: string }[] = await db.sql`
    SELECT conrelid::regclass::text AS owner, conname AS name, pg_get_constraintdef(oid) AS definition
    FROM pg_constraint WHERE contype = 'f' AND connamespace = to_regnamespace(quote_ident(current_schema()))
    ORDER BY oid`;
  for (const { owner, name } of keys) await db.query(`ALTER TABLE ${owner} DROP CONSTRAINT ${quoted(name)}`);
  await work();
  for (const { owner, name, definition } of keys) {
    await db.query(`ALTER TABLE ${owner} ADD CONSTRAINT ${quoted(name)} ${definition}`);
  }
}

/**
 * Makes the tables as they were when the backup was taken, fills them, and migrates them from there. `db` must be a
 * transaction on an empty database. Resolves to the backup's tables that no migration makes, which are left out.
 */
export async function loadTables(db: EntityManager, manifest: Manifest, folder: string): Promise<string[]> {
  const migrator = new MigrationExecutor(db.dataSource, db.queryRunner);
  const all = await migrator.getPendingMigrations();
  const later = all.filter(({ name }) => !manifest.migrations.includes(name));
  for (const migration of all) if (!later.includes(migration)) await migrator.executeMigration(migration);

  const tables = (await tablesIn(db)).filter(({ name }) => name !== "migrations");
  await withoutForeignKeys(db, async () => {
    for (const table of tables) {
      // Some migrations add rows, and the backup has its own.
      await db.query(`DELETE FROM ${quoted(table.name)}`);
      await loadTable(db, table, manifest, folder);
    }
  });
  await db.sql`SELECT setval(to_regclass(quote_ident(key)), value::bigint)
    FROM json_each_text(${JSON.stringify(manifest.sequences)})`;

  for (const migration of later) await migrator.executeMigration(migration);
  await db.query(`ANALYZE ${(await tablesIn(db)).map(({ name }) => quoted(name))}`);
  return manifest.tables.flatMap(({ name }) => (tables.some((table) => table.name === name) ? [] : name));
}
