import { createHash, randomUUID } from "node:crypto";
import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { link, mkdir, open, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { EntityManager } from "typeorm";
import type { FileRef } from "../../core/jobs/protocol.ts";
import { Refusal } from "../graphql/errors.ts";
import { log } from "../log.ts";
import { disown } from "./disown.ts";
import { requireRoom } from "./room.ts";
import { StoredFile } from "./stored-file.ts";

export const MAX_FILE_BYTES = 16 * 2 ** 30;
export const fileTooLarge = (): Refusal => new Refusal("TOO_COSTLY", "A file can hold 16 GiB at most.");

const ROOM_CHECK_BYTES = 2 ** 20;

type Origin = { name: string } | { jobId: string; attempt: number };
/** Gives each file a second id, and resolves once that is on disk. */
export type Link = (copyIds: Map<string, string>) => Promise<void>;

function requireHash({ id, sha256 }: FileRef, found: string): void {
  if (found === sha256) return;
  log.error({ file: id }, "A stored file is damaged.");
  const message = `File ${id} is damaged: its hash has changed. Restore it from a backup.`;
  throw new Refusal("INTERNAL_SERVER_ERROR", message);
}

/**
 * Records, predictions, weights and uploads. A file is either whole under its id and has a row, or has neither. While
 * one is being made its id is in `unfinished/`, which is how whatever a crash leaves is found.
 */
export class FileStore {
  private readonly unfinished: string;
  private readonly underWay = new Set<string>();

  private constructor(
    private readonly db: EntityManager,
    readonly directory: string,
  ) {
    this.unfinished = join(directory, "unfinished");
  }

  static async open(db: EntityManager, directory: string): Promise<FileStore> {
    const store = new FileStore(db, directory);
    await mkdir(store.unfinished, { recursive: true });
    await store.clearUnfinished();
    for (const name of await readdir(store.unfinished)) await rm(join(store.unfinished, name), { recursive: true });
    return store;
  }

  pathOf(id: string): string {
    return join(this.directory, id);
  }

  async write(source: AsyncIterable<Uint8Array>, origin: Origin): Promise<FileRef> {
    const id = randomUUID();
    const unfinished = join(this.unfinished, id);
    const hash = createHash("sha256");
    const { directory } = this;
    let [bytes, roomUntil] = [0, 0];
    async function* measured(): AsyncGenerator<Uint8Array> {
      for await (const chunk of source) {
        if (bytes >= roomUntil) {
          requireRoom(directory);
          roomUntil = bytes + ROOM_CHECK_BYTES;
        }
        bytes += chunk.length;
        if (bytes > MAX_FILE_BYTES) throw fileTooLarge();
        hash.update(chunk);
        yield chunk;
      }
    }
    this.underWay.add(id);
    try {
      await pipeline(measured, createWriteStream(unfinished, { flush: true })).catch(async (error) => {
        await rm(unfinished, { force: true });
        throw error;
      });
      const file = { id, sha256: hash.digest("hex"), bytes };
      await this.db.insert(StoredFile, { ...file, ...origin });
      await rename(unfinished, this.pathOf(id));
      await this.flush();
      return file;
    } finally {
      this.underWay.delete(id);
    }
  }

  /** For a transaction that makes hard links and inserts their rows. Unless it commits, the next sweep deletes them. */
  async withLinks(transaction: (link: Link) => Promise<void>): Promise<void> {
    const made: string[] = [];
    try {
      await transaction(async (copyIds) => {
        for (const [id, copyId] of copyIds) {
          made.push(copyId);
          this.underWay.add(copyId);
          await writeFile(join(this.unfinished, copyId), "");
          await link(this.pathOf(id), this.pathOf(copyId));
        }
        await this.flush();
      });
      for (const id of made) await rm(join(this.unfinished, id));
    } finally {
      for (const id of made) this.underWay.delete(id);
    }
  }

  async read(file: FileRef): Promise<Buffer> {
    const bytes = await readFile(this.pathOf(file.id));
    requireHash(file, createHash("sha256").update(bytes).digest("hex"));
    return bytes;
  }

  /** A damaged file gives an error in place of its end. */
  stream(file: FileRef): Readable {
    const path = this.pathOf(file.id);
    async function* checked(): AsyncGenerator<Uint8Array> {
      const hash = createHash("sha256");
      for await (const chunk of createReadStream(path)) {
        hash.update(chunk);
        yield chunk;
      }
      requireHash(file, hash.digest("hex"));
    }
    return Readable.from(checked(), { objectMode: false });
  }

  /**
   * Deletes the outputs of jobs that are gone and, but for a checkpoint's, of attempts that did not succeed. Deletes too
   * the uploads that nothing was made from: `released` ones at once, and others after a day.
   */
  async sweep(released: string[] = []): Promise<void> {
    const unused: { id: string }[] = await this.db.query(
      `SELECT id FROM files file WHERE CASE
         WHEN name IS NULL THEN NOT EXISTS (
           SELECT 1 FROM jobs job
           WHERE job.id = file."jobId" AND (file.id = ANY(job."checkpointFileIds")
             OR job.attempt = file.attempt AND job.status IN ('RUNNING', 'SUCCEEDED')))
         ELSE (id = ANY($1) OR "createdAt" < now() - interval '1 day')
           AND NOT EXISTS (SELECT 1 FROM datasets WHERE file.id = ANY("uploadIds"))
           AND NOT EXISTS (SELECT 1 FROM simulators WHERE strpos(spec::text, file.id::text) > 0)
           AND NOT EXISTS (SELECT 1 FROM registrations JOIN jobs job ON job.id = registrations."jobId"
             WHERE file.id = ANY("uploadIds") AND job.status <> 'SUCCEEDED')
           AND NOT EXISTS (SELECT 1 FROM priors prior WHERE prior.file->>'id' = file.id::text)
       END`,
      [released],
    );
    const ids = unused.map(({ id }) => id);
    if (released.length > 0) await disown(this.db, ids);
    await this.remove(ids);
    await this.clearUnfinished();
  }

  async remove(ids: string[]): Promise<void> {
    for (const id of ids) await rm(this.pathOf(id), { force: true });
    if (ids.length > 0) await this.db.query("DELETE FROM files WHERE id = ANY($1)", [ids]);
  }

  /** A file that has no row and was never unfinished is left alone: the database may be the wrong one. */
  private async clearUnfinished(): Promise<void> {
    // A folder here is a backup's, which may be under way.
    const entries = await readdir(this.unfinished, { withFileTypes: true });
    const ids = entries.filter((entry) => entry.isFile() && !this.underWay.has(entry.name)).map(({ name }) => name);
    if (ids.length === 0) return;
    const rows = await this.db.sql<{ id: string }[]>`SELECT id FROM files WHERE id::text = ANY(${ids})`;
    const recorded = new Set(rows.map(({ id }) => id));
    await this.remove([...recorded].filter((id) => !existsSync(this.pathOf(id))));
    for (const id of ids) {
      if (!recorded.has(id)) await rm(this.pathOf(id), { force: true });
      await rm(join(this.unfinished, id), { force: true });
    }
  }

  private async flush(): Promise<void> {
    const folder = await open(this.directory);
    await folder.sync().finally(() => folder.close());
  }
}
