import { createHash, randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { mkdir, open, readFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { EntityManager } from "typeorm";
import type { FileRef } from "../../core/jobs/protocol.ts";
import { Refusal } from "../graphql/errors.ts";
import { StoredFile } from "./stored-file.ts";

export const MAX_FILE_BYTES = 16 * 2 ** 30;
export const fileTooLarge = (): Refusal => new Refusal("TOO_COSTLY", "A file can hold 16 GB at most.");

type Origin = { name: string } | { jobId: string; attempt: number };

/** Records, predictions, weights and uploads. A file is either whole under its id, or not there. */
export class FileStore {
  private constructor(
    private readonly db: EntityManager,
    private readonly directory: string,
  ) {}

  static async open(db: EntityManager, directory: string): Promise<FileStore> {
    await rm(join(directory, "unfinished"), { recursive: true, force: true });
    await mkdir(join(directory, "unfinished"), { recursive: true });
    return new FileStore(db, directory);
  }

  pathOf(id: string): string {
    return join(this.directory, id);
  }

  async write(source: AsyncIterable<Uint8Array>, origin: Origin): Promise<FileRef> {
    const id = randomUUID();
    const unfinished = join(this.directory, "unfinished", id);
    const hash = createHash("sha256");
    let bytes = 0;
    async function* measured(): AsyncGenerator<Uint8Array> {
      for await (const chunk of source) {
        bytes += chunk.length;
        if (bytes > MAX_FILE_BYTES) throw fileTooLarge();
        hash.update(chunk);
        yield chunk;
      }
    }
    try {
      await pipeline(measured, createWriteStream(unfinished, { flush: true }));
      const file = { id, sha256: hash.digest("hex"), bytes };
      // The row comes first, because `sweep` deletes only what it has a row for.
      await this.db.insert(StoredFile, { ...file, ...origin });
      await rename(unfinished, this.pathOf(id));
      const folder = await open(this.directory);
      await folder.sync().finally(() => folder.close());
      return file;
    } finally {
      await rm(unfinished, { force: true });
    }
  }

  async read(file: FileRef): Promise<Buffer> {
    const bytes = await readFile(this.pathOf(file.id));
    if (createHash("sha256").update(bytes).digest("hex") !== file.sha256)
      throw new Error(`File ${file.id} is damaged.`);
    return bytes;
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
           AND NOT EXISTS (SELECT 1 FROM priors prior WHERE prior.file->>'id' = file.id::text)
       END`,
      [released],
    );
    await this.remove(unused.map(({ id }) => id));
  }

  async remove(ids: string[]): Promise<void> {
    for (const id of ids) await rm(this.pathOf(id), { force: true });
    if (ids.length > 0) await this.db.query("DELETE FROM files WHERE id = ANY($1)", [ids]);
  }
}
