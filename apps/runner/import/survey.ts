import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { InputError } from "../../../core/input-error.ts";
import type { Reading } from "../../../core/jobs/import.ts";
import { readGames } from "./read-games.ts";

/** Reads files as an import would, and keeps nothing. */
export async function surveyFiles(paths: string[]): Promise<Reading> {
  for (const path of paths) {
    const status = await stat(path).catch(() => undefined);
    if (!status || status.isDirectory()) throw new InputError(`${path} is not a file`);
  }
  const collection = await readGames(
    paths.map((path) => ({ name: basename(path), open: () => createReadStream(path) })),
  );
  return collection.reading;
}
