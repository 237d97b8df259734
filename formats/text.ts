import { isUtf8 } from "node:buffer";
import { TextDecoder } from "node:util";
import { analyse } from "chardet";
import { InputError } from "../core/input-error.ts";
import type { PlainFile } from "./decompress.ts";
import { MAX_TEXT_BYTES } from "./limits.ts";

/** The encoding is told from the first block. */
const BLOCK_BYTES = 2 ** 18;

/** A file's text, a block at a time and without its byte order mark. */
export async function* readText(file: PlainFile): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  for await (const block of inBlocks(file)) {
    decoder ??= decoderFor(file.name, block);
    yield decoder.decode(block, { stream: true });
  }
}

function decoderFor(fileName: string, sample: Uint8Array): TextDecoder {
  // chardet takes a tenth of a second, which adds up over a folder of files.
  if (isUtf8(sample)) return new TextDecoder();
  // chardet offers UTF-8 whenever the bytes allow it, but ranks Latin-1 higher for English with few accents.
  const guesses = analyse(sample);
  const encoding = (guesses.find(({ name }) => name === "UTF-8") ?? guesses[0])?.name;
  try {
    return new TextDecoder(encoding);
  } catch {
    throw new InputError(`${fileName} is in ${encoding}, which is not supported. Save it as UTF-8`);
  }
}

/** Blocks of one size, so that what is read does not depend on how the bytes arrived. */
async function* inBlocks({ name, bytes }: PlainFile): AsyncGenerator<Uint8Array> {
  let waiting: Uint8Array = new Uint8Array();
  let total = 0;
  for await (const chunk of bytes) {
    total += chunk.length;
    if (total > MAX_TEXT_BYTES) {
      throw new InputError(`${name} holds over ${MAX_TEXT_BYTES / 2 ** 30} GiB of text, the limit for one file`);
    }
    waiting = Buffer.concat([waiting, chunk]);
    for (; waiting.length >= BLOCK_BYTES; waiting = waiting.subarray(BLOCK_BYTES))
      yield waiting.subarray(0, BLOCK_BYTES);
  }
  yield waiting;
}
