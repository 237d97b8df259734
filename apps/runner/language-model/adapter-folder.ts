/** Folders travel as tar files. */
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { extract, pack } from "tar-fs";
import type { FileRef } from "../../../core/jobs/protocol.ts";
import type { JobContext } from "../job-context.ts";

export function storeFolder(context: JobContext, folder: string, entries?: string[]): Promise<FileRef> {
  // With no owner or time, the same weights give the same hash.
  const map = <Header>(header: Header): Header => ({ ...header, mtime: new Date(0), uid: 0, gid: 0 });
  return context.write(Readable.from(pack(folder, { entries, map })));
}

export const storeAdapter = (context: JobContext, folder: string): Promise<FileRef> =>
  storeFolder(context, folder, ["adapter_config.json", "adapter_model.safetensors"]);

export const fetchAdapter = (context: Pick<JobContext, "read">, file: FileRef, folder: string): Promise<void> =>
  pipeline(context.read(file), extract(folder));
