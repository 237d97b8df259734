import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";

/** Larger chunks make strings that V8 allocates one by one from the system, which was a fifth of the work. */
const CHUNK_BYTES = 2 ** 16;

/** Gzipped JSON Lines that we wrote ourselves, in batches, because a promise per line would cost more than parsing it. */
export async function* streamStoredLines<Row>(gzipped: Readable): AsyncGenerator<Row[]> {
  // A failed pipeline destroys its last stream with the error, which is where the loop meets it.
  const text = pipeline(gzipped, createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
  let unfinished = "";
  for await (const chunk of text.setEncoding("utf8")) {
    const lines = (unfinished + chunk).split("\n");
    unfinished = lines.pop() ?? "";
    yield lines.map((line) => JSON.parse(line));
  }
}
