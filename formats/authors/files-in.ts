import { InputError } from "../../core/input-error.ts";
import { decompress, type PlainFile } from "../decompress.ts";
import type { SourceFile } from "../source-file.ts";

export const JSON_LINES = /\.(jsonl|ndjson)$/i;

/** The `wanted` files of an archive, or a lone file whatever its name. The source is closed however the reading ends. */
export async function* filesIn(source: SourceFile, wanted: RegExp): AsyncGenerator<PlainFile> {
  const stream = source.open();
  try {
    yield* decompress(source.name, stream, wanted);
  } finally {
    stream.destroy();
  }
}

/** For a config or a file of results, which comes by itself. */
export async function readLoneFile<Content>(
  source: SourceFile,
  read: (file: PlainFile) => Promise<Content>,
): Promise<Content> {
  for await (const file of filesIn(source, /./)) {
    if (file.name !== source.name) break;
    return await read(file);
  }
  throw new InputError(`${source.name} is a folder or an archive. Give its files one by one`);
}
