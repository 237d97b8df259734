import { createReadStream, createWriteStream } from "node:fs";
import { link, mkdir } from "node:fs/promises";
import { join } from "node:path";
import { pipeline as connect, Writable } from "node:stream";
import { json } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { isDeepStrictEqual } from "node:util";
import { createGunzip } from "node:zlib";
import { extract } from "tar-stream";
import { InputError } from "../../core/input-error.ts";
import { refuseNewer } from "../data-format.ts";
import {
  CONTENT_ENTRY,
  hashed,
  MANIFEST,
  type Manifest,
  manifestSchema,
  SEAL,
  type Seal,
  sealSchema,
  versionSchema,
} from "./archive.ts";

/** Enough for the seal of three million files. */
const MAX_JSON_BYTES = 384 * 2 ** 20;

export interface Backup {
  manifest: Manifest;
  seal: Seal;
}

const nowhere = (): Writable => new Writable({ write: (_chunk, _encoding, done) => done() });

async function readEntries(path: string, folder?: string): Promise<Backup> {
  const archive = extract();
  // A failed pipeline destroys its last stream with the error, which is where the loop meets it.
  const reading = new Promise((resolve) => connect(createReadStream(path), createGunzip(), archive, resolve));
  const hashes: Seal["hashes"] = {};
  let manifest: Manifest | undefined;
  let seal: Seal | undefined;
  for await (const entry of archive) {
    const { name, type, size = 0, linkname } = entry.header;
    const bytes = entry as AsyncIterable<Uint8Array>;
    const isJson = size <= MAX_JSON_BYTES && name === (manifest ? SEAL : MANIFEST);
    const isContent = manifest && CONTENT_ENTRY.test(name) && !(name in hashes);
    if (seal || !(isJson || isContent)) throw new Error("it holds an entry that no backup has");
    if (isJson && manifest) {
      seal = sealSchema.safeParse(await json(bytes)).data;
    } else if (isJson) {
      const document = await json(hashed(bytes, name, hashes));
      refuseNewer(path, versionSchema.partial().safeParse(document).data ?? {});
      manifest = manifestSchema.safeParse(document).data;
    } else if (type === "link" && linkname && Object.hasOwn(hashes, linkname)) {
      hashes[name] = hashes[linkname];
      if (folder) await link(join(folder, linkname), join(folder, name));
      entry.resume();
    } else {
      const output = folder ? createWriteStream(join(folder, name), { flush: true }) : nowhere();
      await pipeline(hashed(bytes, name, hashes), output);
    }
  }
  const failure = await reading;
  if (failure) throw failure;
  if (!manifest || !seal) throw new Error("it ends before its last entry");
  if (!isDeepStrictEqual(hashes, seal.hashes)) throw new Error("its entries do not match their hashes");
  return { manifest, seal };
}

/** Reads a backup to its end, and refuses one that is newer or not whole. With `folder`, unpacks it there. */
export async function readBackup(path: string, folder?: string): Promise<Backup> {
  if (folder) for (const part of ["tables", "files"]) await mkdir(join(folder, part), { recursive: true });
  try {
    return await readEntries(path, folder);
  } catch (error) {
    // A full disk is not the backup's fault.
    if (error instanceof InputError || "syscall" in (error as Error)) throw error;
    throw new InputError(`${path} is damaged, cut short or not a backup: ${(error as Error).message}.`);
  }
}
