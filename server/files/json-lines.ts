import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import type { FileRef } from "../../core/jobs/protocol.ts";
import { streamStoredLines } from "../../formats/stored-lines.ts";
import type { FileStore } from "./file-store.ts";

/** For one student's records or predictions. The pool is too large to be read whole. */
export async function readJsonLines<Line>(files: FileStore, file: FileRef): Promise<Line[]> {
  const text = (await promisify(gunzip)(await files.read(file))).toString();
  return text.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
}

export function streamJsonLines<Line>(files: FileStore, file: FileRef): AsyncGenerator<Line[]> {
  return streamStoredLines(files.stream(file));
}
