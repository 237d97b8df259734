import { extname, normalize } from "node:path/posix";
import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { Decompress } from "fzstd";
import { extract } from "tar-stream";
import unbzip2 from "unbzip2-stream";
import { fromBufferPromise } from "yauzl";
import { InputError } from "../core/input-error.ts";
import { EXPANSION_ALLOWANCE_BYTES, MAX_EXPANSION_BYTES, MAX_EXPANSION_RATIO, MAX_ZIP_BYTES } from "./limits.ts";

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

const expandsTooFar = (name: string): InputError => new InputError(`${name} expands far more than text does`);

/** Without this, a few megabytes could keep a reader busy until it reached the limit on text. */
function limitExpansion(name: string, packedBytes: number, unpackedBytes: number): void {
  if (unpackedBytes > EXPANSION_ALLOWANCE_BYTES + MAX_EXPANSION_RATIO * packedBytes) throw expandsTooFar(name);
}

async function* gunzip(source: Bytes, name: string): Bytes {
  const decoder = pipeline(source, createGunzip({ chunkSize: 2 ** 18 }), () => {});
  let unpackedBytes = 0;
  for await (const chunk of decoder) {
    unpackedBytes += chunk.length;
    limitExpansion(name, decoder.bytesWritten, unpackedBytes);
    yield chunk;
  }
}

const DECOMPRESSORS = new Map<string, (source: Bytes, name: string) => Bytes>([
  [".gz", gunzip],
  [".tgz", gunzip],
  [".zst", (source, name) => decode(source, name, openZstd)],
  [".bz2", (source, name) => decode(source, name, openBzip2)],
]);

interface Entry {
  path: string;
  open(): Promise<Bytes>;
}

const ARCHIVES = new Map<string, (bytes: Bytes, name: string) => AsyncGenerator<Entry>>([
  [".zip", unzip],
  [".tar", untar],
]);
/** What macOS adds to an archive beside each file. */
const FINDER_LITTER = /(^|\/)(__MACOSX\/|\._)/;

/** The file decompressed as its name's ending says: one plain file, or each `wanted` file of a zip or tar archive. */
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

  const plain = (file: string, bytes: Bytes): PlainFile => ({
    name: file,
    extension: extensionOf(uncompressedName(file)),
    bytes: explained(DECOMPRESSORS.get(extensionOf(file))?.(bytes, file) ?? bytes),
  });

  const { extension, bytes } = plain(name, source.iterator({ destroyOnReturn: false }));
  const unpack = ARCHIVES.get(extension);
  if (!unpack) return yield { name, extension, bytes };
  try {
    for await (const { path, open } of unpack(bytes, name)) {
      if (!FINDER_LITTER.test(path) && wanted.test(uncompressedName(path)))
        yield plain(`${name}/${path}`, await open());
    }
  } catch (error) {
    throw explain(error);
  }
}

async function* unzip(bytes: Bytes, name: string): AsyncGenerator<Entry> {
  const tooLarge = `${name} is over ${MAX_ZIP_BYTES / 2 ** 30} GiB, the limit for zip files. Unzip it first`;
  const archive = await fromBufferPromise(await hold(bytes, MAX_ZIP_BYTES, tooLarge));
  for await (const entry of archive.eachEntry()) {
    const open = (): Promise<Bytes> => {
      // yauzl holds an entry to the size that it declares.
      limitExpansion(name, entry.compressedSize, entry.uncompressedSize);
      return archive.openReadStreamPromise(entry);
    };
    if (!entry.fileName.endsWith("/")) yield { path: entry.fileName, open };
  }
}

async function* untar(bytes: Bytes): AsyncGenerator<Entry> {
  const archive = extract();
  pipeline(Readable.from(bytes, { objectMode: false }), archive, () => {});
  for await (const entry of archive) {
    const content = (entry as Bytes)[Symbol.asyncIterator]();
    // With no `return`, a reader that stops early leaves the archive open for the next entry.
    const rest: Bytes = { [Symbol.asyncIterator]: () => ({ next: () => content.next() }) };
    if (entry.header.type === "file") yield { path: normalize(entry.header.name), open: async () => rest };
    for await (const _unread of rest);
  }
}

async function* decode(source: Bytes, name: string, open: OpenDecoder): Bytes {
  const output: Uint8Array[] = [];
  let [packedBytes, unpackedBytes, waitingBytes] = [0, 0, 0];
  const decoder = open((bytes) => {
    waitingBytes += bytes.length;
    if (waitingBytes > MAX_EXPANSION_BYTES) throw expandsTooFar(name);
    output.push(bytes);
  });
  for await (const chunk of source) {
    for (let start = 0; start < chunk.length; start += DECODER_READ_BYTES) {
      const packed = chunk.subarray(start, start + DECODER_READ_BYTES);
      decoder.write(packed);
      packedBytes += packed.length;
      unpackedBytes += waitingBytes;
      limitExpansion(name, packedBytes, unpackedBytes);
      yield* output.splice(0);
      waitingBytes = 0;
    }
  }
  decoder.end();
  yield* output;
}

function uncompressedName(name: string): string {
  const extension = extensionOf(name);
  if (!DECOMPRESSORS.has(extension)) return name;
  return name.slice(0, -extension.length) + (extension === ".tgz" ? ".tar" : "");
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
