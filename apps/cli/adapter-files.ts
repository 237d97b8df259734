import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { pack } from "tar-stream";
import type { Domain } from "../../core/records.ts";
import {
  type AdapterFolder,
  findAdaptersFor,
  READ_FILES,
  requiredFiles,
  treeOf,
} from "../../formats/peft/find-adapters.ts";
import type { SourceFile } from "../../formats/source-file.ts";
import { localFiles } from "./local-files.ts";

/** Enough of the path to keep a checkpoint's owner: `<student>/v0-<time>/checkpoint-<step>`. */
const FOLDERS_KEPT = 3;

function archiveOf({ name, files }: AdapterFolder): Readable {
  const archive = pack();
  async function fill(): Promise<void> {
    for (const [file, path] of [...files].filter(([file]) => READ_FILES.includes(file))) {
      const { size } = await stat(path);
      await pipeline(createReadStream(path), archive.entry({ name: `${name}/${file}`, size }));
    }
    archive.finalize();
  }
  fill().catch((error) => archive.destroy(error));
  return Readable.from(archive, { objectMode: false });
}

/** A folder goes as one archive for each adapter, without the older checkpoints and optimiser states that dwarf them. */
export async function adapterFiles(path: string, domain: Domain): Promise<SourceFile[]> {
  const given = await localFiles([path]);
  if (!(await stat(path)).isDirectory()) return given;
  const name = resolve(path).split("/").filter(Boolean).slice(-FOLDERS_KEPT).join("/");
  const folders = findAdaptersFor(domain, await treeOf(path, name, { withLinks: true }));
  folders.forEach(requiredFiles);
  return folders.map((folder) => ({ name: `${basename(resolve(path))}.tar`, open: () => archiveOf(folder) }));
}
