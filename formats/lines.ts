import { TextDecoder } from "node:util";
import { detect } from "chardet";
import { InputError } from "../core/input-error.ts";
import type { PlainFile } from "./decompress.ts";
import { MAX_LINE_CHARACTERS, MAX_TEXT_BYTES } from "./limits.ts";

/** The encoding is told from the first block. */
const BLOCK_BYTES = 2 ** 18;

/** A file's lines, in batches. */
export async function* readLines(file: PlainFile): AsyncGenerator<string[]> {
  let unfinished = "";
  let linesRead = 0;
  for await (const text of readText(file)) {
    // A carriage return at the very end waits for the next block, which may bring its line feed.
    const lines = (unfinished + text).split(/\r?\n|\r(?!$)/);
    const tooLong = lines.findIndex((line) => line.length > MAX_LINE_CHARACTERS);
    if (tooLong >= 0) {
      const limit = MAX_LINE_CHARACTERS.toLocaleString("en");
      throw new InputError(
        `${file.name}, line ${linesRead + tooLong + 1}: longer than the limit of ${limit} characters`,
      );
    }
    unfinished = lines.pop() ?? "";
    linesRead += lines.length;
    yield lines;
  }
  yield [unfinished];
}

export async function* readText(file: PlainFile): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  for await (const block of inBlocks(file)) {
    decoder ??= decoderFor(file.name, block);
    yield decoder.decode(block, { stream: true });
  }
}

function decoderFor(fileName: string, sample: Uint8Array): TextDecoder {
  const encoding = detect(sample);
  try {
    return new TextDecoder(encoding === null || encoding === "ASCII" ? "utf-8" : encoding);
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
