/** Records and predictions travel as gzipped JSON Lines. */
import { createHash } from "node:crypto";
import { promises as streams } from "node:stream";
import { constants, createGzip } from "node:zlib";
import type { FileRef } from "../../core/jobs/protocol.ts";
import { streamStoredLines } from "../../formats/stored-lines.ts";
import type { JobContext } from "./job-context.ts";

const CHUNK_CHARACTERS = 1 << 18;

export function streamJsonLines<Row>(context: Pick<JobContext, "read">, file: FileRef): AsyncGenerator<Row[]> {
  return streamStoredLines(context.read(file));
}

export async function readJsonLines<Row>(context: Pick<JobContext, "read">, file: FileRef): Promise<Row[]> {
  const batches: Row[][] = [];
  for await (const batch of streamJsonLines<Row>(context, file)) batches.push(batch);
  return batches.flat();
}

/** `textHash` is the SHA-256 of the lines before compression. `onRow` may ask for a pause. */
export async function writeJsonLines<Row>(
  context: JobContext,
  rows: Iterable<Row> | AsyncIterable<Row>,
  onRow?: (row: Row) => Promise<void> | undefined,
): Promise<{ file: FileRef; textHash: string }> {
  const hash = createHash("sha256");
  async function* chunks(): AsyncGenerator<string> {
    let chunk = "";
    for await (const row of rows) {
      const pause = onRow?.(row);
      if (pause) await pause;
      chunk += `${JSON.stringify(row)}\n`;
      if (chunk.length < CHUNK_CHARACTERS) continue;
      hash.update(chunk);
      yield chunk;
      chunk = "";
    }
    hash.update(chunk);
    yield chunk;
  }
  // With room for a second chunk, that one is made while the first is compressed on another thread.
  const room = { chunkSize: CHUNK_CHARACTERS, highWaterMark: 2 * CHUNK_CHARACTERS };
  const gzip = createGzip({ level: constants.Z_BEST_SPEED, ...room });
  // Awaited too, so that a bad row is reported as itself and not as a broken upload.
  const [filling, writing] = await Promise.allSettled([
    streams.pipeline(chunks, gzip),
    context.write(gzip).finally(() => gzip.destroy()),
  ]);
  if (filling.status === "rejected" && filling.reason.code !== "ERR_STREAM_PREMATURE_CLOSE") throw filling.reason;
  if (writing.status === "rejected") throw writing.reason;
  const file = writing.value;
  return { file, textHash: hash.digest("hex") };
}
