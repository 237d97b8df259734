import { createReadStream } from "node:fs";
import { access, constants, stat } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { Readable } from "node:stream";
import { pack } from "tar-fs";
import { InputError } from "../../core/input-error.ts";
import type { SourceFile } from "../../formats/source-file.ts";

/** A folder goes as one tar archive, so that its layout is kept. Hidden files and folders stay behind. */
function folderAsArchive(folder: string): SourceFile {
  const options = {
    entries: [basename(folder)],
    dereference: true,
    sort: true,
    ignore: (path: string) => path !== folder && basename(path).startsWith("."),
  };
  return {
    name: `${basename(folder)}.tar`,
    open: () => Readable.from(pack(dirname(folder), options), { objectMode: false }),
  };
}

async function localFile(path: string): Promise<SourceFile> {
  await access(path, constants.R_OK).catch(({ code }) => {
    throw new InputError(`${path}: ${code === "ENOENT" ? "there is no such file" : "this file cannot be read"}.`);
  });
  const status = await stat(path);
  if (status.isDirectory()) return folderAsArchive(resolve(path));
  if (!status.isFile()) throw new InputError(`${path}: this is neither a file nor a folder.`);
  return { name: basename(path), bytes: status.size, open: () => createReadStream(path) };
}

export const localFiles = (paths: string[]): Promise<SourceFile[]> => Promise.all(paths.map(localFile));
