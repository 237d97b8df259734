import type { Readable } from "node:stream";
import { In } from "typeorm";
import type { SourceFile } from "../../formats/source-file.ts";
import { found, Refusal } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { StoredFile } from "./stored-file.ts";

/** For files that are small enough to need no job. */
export async function readUpload<Content>(
  { db, files }: Lab,
  id: string,
  read: (name: string, bytes: Readable) => Promise<Content>,
): Promise<Content> {
  const file = found(await db.findOneBy(StoredFile, { id }), "upload");
  const name = found(file.name, "upload");
  const bytes = files.stream(file);
  return read(name, bytes).finally(() => bytes.destroy());
}

/** In the order given. */
export async function findUploads(db: Lab["db"], ids: string[]): Promise<(StoredFile & { name: string })[]> {
  const stored = new Map((await db.findBy(StoredFile, { id: In(ids) })).map((file) => [file.id, file]));
  return ids.map((id) => {
    const file = stored.get(id);
    if (file?.name) return { ...file, name: file.name };
    throw new Refusal(
      "NOT_FOUND",
      "An upload is missing. Unused ones are deleted after a day, and those that hold an erased person at once.",
      "uploadIds",
    );
  });
}

export async function sourceFiles({ db, files }: Lab, ids: string[]): Promise<SourceFile[]> {
  return (await findUploads(db, ids)).map((file) => ({
    name: file.name,
    bytes: file.bytes,
    open: () => files.stream(file),
  }));
}
