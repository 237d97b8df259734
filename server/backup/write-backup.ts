import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { constants, createGzip } from "node:zlib";
import { pack } from "tar-stream";
import { type Bytes, fileEntry, hashed, MANIFEST, SEAL, type Seal, tableEntry } from "./archive.ts";
import type { Snapshot } from "./snapshot.ts";

export async function writeBackup({ folder, manifest, files, absent }: Snapshot, output: Writable): Promise<void> {
  const archive = pack();
  const hashes: Seal["hashes"] = {};
  const namesByInode = new Map<bigint, string>();

  function add(name: string, size: number, open: () => Bytes): Promise<void> {
    // This throws once the download has been given up, and no file must be left open then.
    const entry = archive.entry({ name, size, mode: 0o600 });
    return pipeline(hashed(open(), name, hashes), entry);
  }

  function addJson(name: string, document: object): Promise<void> {
    const bytes = Buffer.from(JSON.stringify(document));
    return add(name, bytes.length, () => [bytes]);
  }

  /** Jobs that share a result share its files, and go on doing so after a restore. */
  async function addFile(name: string): Promise<void> {
    const { ino, size } = await stat(join(folder, name), { bigint: true });
    const linkname = namesByInode.get(ino);
    if (linkname) {
      hashes[name] = hashes[linkname];
      // The archive fails with its entry, and reports that.
      archive.entry({ name, type: "link", linkname }, "").on("error", () => {});
      return;
    }
    namesByInode.set(ino, name);
    await add(name, Number(size), () => createReadStream(join(folder, name)));
  }

  async function fill(): Promise<void> {
    await addJson(MANIFEST, manifest);
    for (const { name } of manifest.tables) await addFile(tableEntry(name));
    for (const { id } of files) await addFile(fileEntry(id));
    // One bad file is no reason to go without a backup of the rest.
    const damaged = files.flatMap(({ id, sha256 }) => (hashes[fileEntry(id)] === sha256 ? [] : id));
    await addJson(SEAL, { hashes, unsoundFiles: [...absent, ...damaged] } satisfies Seal);
    archive.finalize();
  }

  const filling = fill().catch((error) => archive.destroy(error));
  await pipeline(archive, createGzip({ level: constants.Z_BEST_SPEED }), output).finally(() => filling);
}
