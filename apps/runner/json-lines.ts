/** Records and predictions travel as gzipped JSON Lines. */
import { createHash } from "node:crypto";
import { pipeline, Readable } from "node:stream";
import { constants, createGunzip, createGzip } from "node:zlib";
import type { FileRef } from "../../core/jobs/protocol.ts";
import type { JobContext } from "./job-context.ts";

const CHUNK_CHARACTERS = 1 << 18;

// A failed pipeline destroys its last stream with the error, which is where the reader meets it.
const surfacedByReader = (): void => {};

/** Yields batches, because a promise per line would cost more than parsing it. */
export async function* streamJsonLines<Row>(context: JobContext, file: FileRef): AsyncGenerator<Row[]> {
  const text = pipeline(context.read(file), createGunzip({ chunkSize: CHUNK_CHARACTERS }), surfacedByReader);
  let unfinished = "";
  for await (const chunk of text.setEncoding("utf8")) {
    const lines = (unfinished + chunk).split("\n");
    unfinished = lines.pop() ?? "";
    yield lines.map((line) => JSON.parse(line));
  }
}

export async function readJsonLines<Row>(context: JobContext, file: FileRef): Promise<Row[]> {
  const batches: Row[][] = [];
  for await (const batch of streamJsonLines<Row>(context, file)) batches.push(batch);
  return batches.flat();
}

/** `textHash` is the SHA-256 of the lines before compression. */
export async function writeJsonLines<Row>(
  context: JobContext,
  rows: Iterable<Row>,
): Promise<{ file: FileRef; textHash: string }> {
  const hash = createHash("sha256");
  function* chunks(): Generator<string> {
    let chunk = "";
    for (const row of rows) {
      chunk += `${JSON.stringify(row)}\n`;
      if (chunk.length < CHUNK_CHARACTERS) continue;
      hash.update(chunk);
      yield chunk;
      chunk = "";
    }
    hash.update(chunk);
    yield chunk;
  }
  const gzip = createGzip({ level: constants.Z_BEST_SPEED });
  const file = await context.write(pipeline(Readable.from(chunks()), gzip, surfacedByReader));
  return { file, textHash: hash.digest("hex") };
}
