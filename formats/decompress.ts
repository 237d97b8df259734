import { extname } from "node:path";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { Decompress } from "fzstd";
import unbzip2 from "unbzip2-stream";
import { fromBufferPromise } from "yauzl";
import { InputError } from "../core/input-error.ts";
import { MAX_EXPANSION_BYTES, MAX_ZIP_BYTES } from "./limits.ts";

type Bytes = AsyncIterable<Uint8Array>;

export interface PlainFile {
  name: string;
  /** In lower case and without that of the compression: ".csv" for "A.CSV.gz". */
  extension: string;
  bytes: Bytes;
}

/** A decoder that works synchronously: it has emitted all that it can when `write` or `end` returns. */
type OpenDecoder = (emit: (bytes: Uint8Array) => void) => { write(bytes: Uint8Array): void; end(): void };

const DECODER_READ_BYTES = 16_384;

const openZstd: OpenDecoder = (emit) => {
  const decoder = new Decompress(emit);
  return { write: (bytes) => decoder.push(bytes), end: () => decoder.push(new Uint8Array(), true) };
};

const openBzip2: OpenDecoder = (emit) =>
  unbzip2()
    .on("data", emit)
    .on("error", (error) => {
      throw error;
    });

const DECOMPRESSORS = new Map<string, (source: Bytes, name: string) => Bytes>([
  [".gz", (source) => pipeline(source, createGunzip({ chunkSize: 2 ** 18 }), () => {})],
  [".zst", (source, name) => decode(source, name, openZstd)],
  [".bz2", (source, name) => decode(source, name, openBzip2)],
]);

/** The file decompressed as its name's ending says: one plain file, or for a zip archive each file in it that is `wanted`. */
export async function* decompress(name: string, source: Readable, wanted: RegExp): AsyncGenerator<PlainFile> {
  // A failure to fetch the file is not the user's to put right, and may pass on a retry.
  const explain = (error: unknown): unknown =>
    error instanceof InputError || error === source.errored
      ? error
      : new InputError(`${name} is cut short, damaged or not a ${extname(name)} file`, { cause: error });
  async function* explained(bytes: Bytes): Bytes {
    try {
      yield* bytes;
    } catch (error) {
      throw explain(error);
    }
  }

  const extension = extensionOf(name);
  if (extension !== ".zip") {
    const decompressor = DECOMPRESSORS.get(extension);
    yield {
      name,
      extension: decompressor ? extensionOf(name.slice(0, -extension.length)) : extension,
      bytes: decompressor ? explained(decompressor(source.iterator({ destroyOnReturn: false }), name)) : source,
    };
    return;
  }
  const tooLarge = `${name} is over ${MAX_ZIP_BYTES / 2 ** 30} GiB, the limit for zip files. Unzip it first`;
  try {
    const archive = await fromBufferPromise(await hold(source, MAX_ZIP_BYTES, tooLarge));
    for await (const entry of archive.eachEntry()) {
      if (entry.fileName.startsWith("__MACOSX/") || !wanted.test(entry.fileName)) continue;
      yield {
        name: `${name}/${entry.fileName}`,
        extension: extensionOf(entry.fileName),
        bytes: explained(await archive.openReadStreamPromise(entry)),
      };
    }
  } catch (error) {
    throw explain(error);
  }
}

async function* decode(source: Bytes, name: string, open: OpenDecoder): Bytes {
  const output: Uint8Array[] = [];
  let waitingBytes = 0;
  const decoder = open((bytes) => {
    waitingBytes += bytes.length;
    if (waitingBytes > MAX_EXPANSION_BYTES) throw new InputError(`${name} expands far more than text does`);
    output.push(bytes);
  });
  for await (const chunk of source) {
    for (let start = 0; start < chunk.length; start += DECODER_READ_BYTES) {
      decoder.write(chunk.subarray(start, start + DECODER_READ_BYTES));
      yield* output.splice(0);
      waitingBytes = 0;
    }
  }
  decoder.end();
  yield* output;
}

function extensionOf(name: string): string {
  return extname(name).toLowerCase();
}

/** All the bytes at once, for formats that are read from their end. */
export async function hold(source: Bytes, maxBytes: number, refusal: string): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of source) {
    size += chunk.length;
    if (size > maxBytes) throw new InputError(refusal);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
