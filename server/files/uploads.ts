import { createReadStream } from "node:fs";
import type { Readable } from "node:stream";
import { found } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { StoredFile } from "./stored-file.ts";

/** For files that are small enough to need no job. */
export async function readUpload<Content>(
  { db, files }: Lab,
  id: string,
  read: (name: string, bytes: Readable) => Promise<Content>,
): Promise<Content> {
  const name = found((await db.findOneBy(StoredFile, { id }))?.name, "upload");
  const bytes = createReadStream(files.pathOf(id));
  return read(name, bytes).finally(() => bytes.destroy());
}
