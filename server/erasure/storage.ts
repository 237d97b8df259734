import { compactDatabase } from "../database/compact.ts";
import type { Lab } from "../lab.ts";
import type { Storage } from "./erasure-types.ts";

/** A job that took another's result has links to that one's files, which are counted once. */
export async function storageOf({ db }: Lab): Promise<Storage> {
  const [storage] = await db.sql<Storage[]>`
    SELECT coalesce(sum(bytes) FILTER (WHERE name IS NOT NULL), 0)::float8 AS "uploadBytes",
      coalesce(sum(bytes) FILTER (WHERE name IS NULL), 0)::float8 AS "outputBytes",
      pg_database_size(current_database())::float8 AS "databaseBytes"
    FROM (
      SELECT DISTINCT file.name, bytes, sha256, coalesce(job."reusedFromId", job.id, file.id)
      FROM files file LEFT JOIN jobs job ON job.id = file."jobId"
    ) stored`;
  return storage;
}

export async function bytesFreedBy(lab: Lab, work: () => Promise<void>): Promise<number> {
  const total = async (): Promise<number> => {
    const { uploadBytes, outputBytes, databaseBytes } = await storageOf(lab);
    return uploadBytes + outputBytes + databaseBytes;
  };
  const before = await total();
  await work();
  return Math.max(0, before - (await total()));
}

/** Resolves to the bytes that were freed. */
export function reclaimSpace(lab: Lab): Promise<number> {
  return bytesFreedBy(lab, async () => {
    await lab.files.sweep();
    await compactDatabase(lab);
  });
}
