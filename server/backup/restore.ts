import { existsSync, readdirSync } from "node:fs";
import { open, rename, rm, rmdir } from "node:fs/promises";
import { join } from "node:path";
import type { EntityManager } from "typeorm";
import { InputError } from "../../core/input-error.ts";
import { DataDirectory } from "../data-directory.ts";
import { RESTORING, writeStamp } from "../data-format.ts";
import { connectDatabase } from "../database/open-database.ts";
import { startBackend } from "../database/start-backend.ts";
import { tablesIn } from "./catalog.ts";
import { loadTables } from "./load-tables.ts";
import { type Backup, readBackup } from "./read-backup.ts";

/** What an empty data directory may hold. A disk of its own comes with the second. */
const NOT_DATA = ["lab.yaml", "lost+found", "server.lock"];
const MADE_BY_RESTORING = ["files", "database", "database.new", "database.lock", "format.json", RESTORING];

export interface Restored extends Backup {
  requeuedJobs: number;
  /** Tables that someone had added to the lab's database. */
  foreignTables: string[];
}

function refuseOccupied(path: string): void {
  if (existsSync(path) && readdirSync(path).some((name) => !NOT_DATA.includes(name))) {
    throw new InputError(`${path} is not empty. A restore never overwrites anything: give it a new --data-dir.`);
  }
}

/** The work that was under way belongs to the lab that was backed up, so this one must neither follow nor kill it. */
async function requeueJobs(db: EntityManager): Promise<number> {
  await db.sql`DELETE FROM dispatches`;
  const [, requeued] = await db.sql`UPDATE jobs
    SET status = 'QUEUED', "stopCause" = 'INTERRUPTED', "dispatchId" = NULL, "secretHash" = NULL, progress = 0, phase = NULL
    WHERE status = 'RUNNING' OR "dispatchId" IS NOT NULL`;
  return requeued;
}

async function fill(directory: string, file: string, databaseUrl: string | undefined): Promise<Restored> {
  const unpacked = join(directory, RESTORING);
  const backup = await readBackup(file, unpacked);
  await rename(join(unpacked, "files"), join(directory, "files"));
  for (const path of [join(directory, "files"), directory]) {
    const folder = await open(path);
    await folder.sync().finally(() => folder.close());
  }
  writeStamp(directory, databaseUrl ? "postgresql" : "embedded");

  // The commit comes last, so that no failure leaves anything in PostgreSQL.
  const backend = await startBackend(directory, databaseUrl);
  try {
    const source = await connectDatabase(backend);
    const load = async (db: EntityManager): Promise<Restored> => {
      if ((await tablesIn(db)).length > 0) {
        throw new InputError("The database in DATABASE_URL has tables. A restore never overwrites anything.");
      }
      const foreignTables = await loadTables(db, backup.manifest, unpacked);
      return { ...backup, foreignTables, requeuedJobs: await requeueJobs(db) };
    };
    return await source.transaction(load).finally(() => source.destroy());
  } finally {
    await backend.close();
  }
}

/** Makes a lab from a backup, in an empty directory and an empty database. If it fails, both are as they were. */
export async function restore(file: string, path: string, databaseUrl: string | undefined): Promise<Restored> {
  refuseOccupied(path);
  const isNew = !existsSync(path);
  const directory = DataDirectory.claim(path);
  if (!directory) throw new InputError(`A server is using ${path}.`);
  // One may have come and gone since the first look.
  refuseOccupied(path);
  const remove = (name: string): Promise<void> => rm(join(path, name), { recursive: true, force: true });
  try {
    const restored = await fill(directory.path, file, databaseUrl);
    await remove(RESTORING);
    return restored;
  } catch (error) {
    for (const name of [...MADE_BY_RESTORING, "server.lock"]) await remove(name);
    if (isNew) await rmdir(path);
    throw error;
  } finally {
    directory.release();
  }
}
