/** Puts the adapters' files of some uploads on disk, under numbers: an archive's paths and links lead nowhere. */
import { createWriteStream } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { basename } from "node:path/posix";
import { pipeline } from "node:stream/promises";
import { openPromise } from "yauzl";
import { InputError } from "../../core/input-error.ts";
import { filesIn } from "../authors/files-in.ts";
import type { PlainFile } from "../decompress.ts";
import type { SourceFile } from "../source-file.ts";
import { PICKLE, READ_FILES, type Tree } from "./find-adapters.ts";

type Entry = Pick<PlainFile, "name" | "bytes">;

const MAX_FILES = 200_000;
/** Trained weights hardly compress, so an upload that unpacks to much more than its size holds something else. */
const MAX_GROWTH = 20;
const ALLOWANCE_BYTES = 64 * 2 ** 20;
const WANTED = new RegExp(`(^|/)(${READ_FILES.join("|").replaceAll(".", "\\.")})$|${PICKLE.source}`);

/** A zip file is read from its end, and these are too large to hold in memory as other zip files are. */
async function* zipEntries(source: SourceFile, copy: string): AsyncGenerator<Entry> {
  await pipeline(source.open(), createWriteStream(copy));
  const refusal = (cause: unknown): InputError =>
    new InputError(`${source.name} is cut short, damaged or not a .zip file`, { cause });
  try {
    const archive = await openPromise(copy);
    for await (const entry of archive.eachEntry()) {
      async function* bytes(): Entry["bytes"] {
        try {
          yield* await archive.openReadStreamPromise(entry);
        } catch (error) {
          throw refusal(error);
        }
      }
      if (WANTED.test(entry.fileName)) yield { name: `${source.name}/${entry.fileName}`, bytes: bytes() };
    }
  } catch (error) {
    throw refusal(error);
  } finally {
    await rm(copy);
  }
}

export async function unpackAdapters(sources: Required<SourceFile>[], folder: string): Promise<Tree> {
  const tree: Tree = new Map();
  for (const source of sources) {
    let room = MAX_GROWTH * source.bytes + ALLOWANCE_BYTES;
    async function* measured(bytes: Entry["bytes"]): Entry["bytes"] {
      for await (const chunk of bytes) {
        room -= chunk.length;
        if (room < 0) throw new InputError(`${source.name} expands far more than weights do`);
        yield chunk;
      }
    }
    const entries = /\.zip$/i.test(source.name) ? zipEntries(source, join(folder, "zip")) : filesIn(source, WANTED);
    for await (const { name, bytes } of entries) {
      if (tree.has(name)) throw new InputError(`${name} is there twice`);
      if (tree.size === MAX_FILES) throw new InputError(`There are over ${MAX_FILES.toLocaleString("en")} files`);
      const path = join(folder, String(tree.size));
      tree.set(name, path);
      // A pickle is only noted, so that its refusal can say how to convert it.
      if (READ_FILES.includes(basename(name))) await pipeline(measured(bytes), createWriteStream(path));
    }
  }
  return tree;
}
