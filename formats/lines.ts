import { InputError } from "../core/input-error.ts";
import type { PlainFile } from "./decompress.ts";
import { MAX_LINE_CHARACTERS } from "./limits.ts";
import { readText } from "./text.ts";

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
