const segmenter = new Intl.Segmenter("en", { granularity: "sentence" });

const MOVE = "(?:[KQRBN♔-♟]?[a-h]?[1-8]?x?[a-h][1-8](?:=?[QRBNqrbn])?|[O0]-[O0](?:-[O0])?)[+#]?";
const STARTS_WITH_MOVE = new RegExp(String.raw`^[.…*_\s]*${MOVE}(?![\p{L}\d])`, "u");
/** "12." or "12...", but not the end of "e4." or "0-0."; or the bare dots before a move of Black's. */
const ENDS_WITH_MOVE_NUMBER = /(?:(?<![\p{L}\d-])\d{1,3}\s?\.+|(?<!\S)\.\.\.)\s*$/u;
const ENDS_WITH_ANNOTATION = new RegExp(String.raw`${MOVE}([!?]{1,2})[)*_]*\s*$`, "u");
const CONTINUES = /^(?:[\p{Ll}(,;:–—-]|\d{1,3}\.)/u;
const ENDS_WITH_ABBREVIATION = /(?<!\p{L})(?:e\.g|i\.e|vs|cf|approx|mrs?|dr)\.\s*$/iu;
const LIST_NUMBER = /^\s*[*#\s]*\d{1,2}\.\s*$/;
const HAS_WORDS = /[\p{L}\p{N}]/u;
/** The end of a piece is all that decides, and looking no further keeps the work linear. */
const TAIL_CHARACTERS = 40;

/** The units that a rater can mark. They join back to exactly the text, and space stays with the sentence before it. */
export function splitSentences(guidance: string): string[] {
  const sentences: string[] = [];
  let previous = "";
  let worded = false;
  for (const { segment } of segmenter.segment(guidance)) {
    const hasWords = HAS_WORDS.test(segment);
    if (sentences.length === 0 || (worded && hasWords && endsSentence(previous, segment))) sentences.push(segment);
    else sentences[sentences.length - 1] += segment;
    previous = segment;
    worded ||= hasWords;
  }
  return sentences;
}

/** Whether a break that Unicode's rules propose holds in writing about chess. */
function endsSentence(before: string, after: string): boolean {
  const tail = before.slice(-TAIL_CHARACTERS);
  if (/[\n\r]$/.test(tail)) return true;
  if (LIST_NUMBER.test(tail) || ENDS_WITH_ABBREVIATION.test(tail)) return false;
  if (ENDS_WITH_MOVE_NUMBER.test(tail)) return !STARTS_WITH_MOVE.test(after);
  const annotation = ENDS_WITH_ANNOTATION.exec(tail)?.[1];
  if (!annotation) return true;
  // "Why not Nf3? Qxd4 follows." asks a question, but a double mark is always an annotation.
  return (
    !CONTINUES.test(after) && !((annotation !== "?" || /\d\.+\s?\S+\s*$/.test(tail)) && STARTS_WITH_MOVE.test(after))
  );
}
