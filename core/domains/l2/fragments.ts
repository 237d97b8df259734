/** Responsiveness for essays: whether an answer is the corrected fragment. */
import { decodeHTML } from "entities/decode";

/** The correction of words that should simply go. */
export const DELETE = "delete";

/** Python's `\s`. Unlike JavaScript's, it has U+001C to U+001F and U+0085, and lacks U+FEFF. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: Python counts these separators as space.
const PYTHON_SPACE = /[\p{White_Space}\x1c-\x1f]+/u;
const ENCLOSED = /^(["'`]|\*\*)(.+)\1$/;
const EDGE_PUNCTUATION = /^[ .,;:!?…"'`*()]+|(?<![ .,;:!?…"'`*()])[ .,;:!?…"'`*()]+$/g;

function plain(text: string): string {
  return decodeHTML(text).split(PYTHON_SPACE).filter(Boolean).join(" ");
}

export function matchesAsAuthors(answer: string, correction: string): boolean {
  const read = (text: string): string =>
    plain(text)
      .toLowerCase()
      .replace(/^\( ?delete ?\)$/, DELETE);
  return read(answer) === read(correction);
}

const exact = (text: string): string => plain(text).normalize().replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
const unquoted = (text: string): string => exact(text).replace(ENCLOSED, "$2");
const unpunctuated = (text: string): string => exact(text).replace(EDGE_PUNCTUATION, "");
const LOOSEST_FIRST = [
  (text: string): string => unpunctuated(text).toLowerCase(),
  unpunctuated,
  (text: string): string => unquoted(text).toLowerCase(),
];

/**
 * Case, quotes and edge punctuation are overlooked, unless they are what was corrected: "i" is no answer to the error "i",
 * nor "," to a missing ".".
 */
export function matchesCorrection(answer: string, correction: string, wrong: string): boolean {
  const read = LOOSEST_FIRST.find((loose) => loose(correction) !== "" && loose(correction) !== loose(wrong)) ?? exact;
  return read(answer) === read(correction);
}
