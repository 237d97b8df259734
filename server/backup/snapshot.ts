/** The lab at one moment, set aside on its own disk, so that a slow download holds nothing up. */
import { link, mkdir } from "node:fs/promises";
import { join } from "node:path";
import pMap from "p-map";
import type { EntityManager } from "typeorm";
import type { FileRef } from "../../core/jobs/protocol.ts";
import { Refusal } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { fileEntry, type Manifest } from "./archive.ts";
import { dumpTables } from "./dump-tables.ts";

const MAX_TRIES = 20;

type ListedFile = Pick<FileRef, "id" | "sha256">;

export interface Snapshot {
  /** Holds each entry under its name in the archive. */
  folder: string;
  manifest: Manifest;
  files: ListedFile[];
  /** Ids that had a row and no file. */
  absent: string[];
}

/**
 * A stored file never changes, so a hard link keeps it from a sweep or an erasure. But one can be deleted between the
 * moment of the snapshot and its link, and the tables would then name what the backup lacks. So a snapshot counts only
 * if each file that it lacks was already gone before it began.
 */
export async function takeSnapshot(lab: Pick<Lab, "db" | "files">, folder: string): Promise<Snapshot> {
  for (const part of ["tables", "files"]) await mkdir(join(folder, part));
  const linked = new Set<string>();
  async function keep({ id }: ListedFile): Promise<void> {
    try {
      if (!linked.has(id)) await link(lab.files.pathOf(id), join(folder, fileEntry(id)));
      linked.add(id);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    }
  }
  async function keepListed(db: EntityManager): Promise<Pick<Snapshot, "files" | "absent">> {
    const listed: ListedFile[] = await db.sql`SELECT id, sha256 FROM files ORDER BY serial`;
    await pMap(listed, keep, { concurrency: 8, stopOnError: false });
    const absent = listed.flatMap(({ id }) => (linked.has(id) ? [] : id));
    return { files: listed.filter(({ id }) => linked.has(id)), absent };
  }

  // Most links are made here, where they keep no connection waiting.
  const gone = new Set((await keepListed(lab.db)).absent);
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const snapshot = await lab.db.transaction("REPEATABLE READ", async (db) => {
      const { files, absent } = await keepListed(db);
      const isWhole = absent.every((id) => gone.has(id));
      for (const id of absent) gone.add(id);
      return isWhole ? { folder, files, absent, manifest: await dumpTables(db, folder) } : null;
    });
    if (snapshot) return snapshot;
  }
  throw new Refusal("CONFLICT", "Files are being deleted too quickly for a backup. Try again in a moment.");
}
