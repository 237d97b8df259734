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
