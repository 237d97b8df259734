const segmenter = new Intl.Segmenter("en", { granularity: "sentence" });

const MOVE = "(?:[KQRBN♔-♟]?[a-h]?[1-8]?x?[a-h][1-8](?:=?[QRBNqrbn])?|[O0]-[O0](?:-[O0])?)[+#]?";
const STARTS_WITH_MOVE = new RegExp(String.raw`^[.…"]*${MOVE}(?![\p{L}\d])`, "u");
const STARTS_MID_SENTENCE = /^(?:[\p{Ll}(,;:–—-]|\d{1,3}\.)/u;
/** "12." or any three dots, but not the end of "e4." or "0-0.". */
const ENDS_WITH_MOVE_NUMBER = /(?:(?<![\p{L}\d-])\d{1,3} ?\.|\.\.\.)\s*$/u;
const ENDS_WITH_ANNOTATION = new RegExp(String.raw`(?<number>\d\.+ ?)?${MOVE}(?<marks>[!?]{1,2})[)"]*\s*$`, "u");
const ENDS_WITH_ABBREVIATION = /(?<!\p{L})(?:e\.g|i\.e|vs|cf|approx|mrs?|dr)\.\s*$/iu;
const LIST_NUMBER = /^["#\s]*\d{1,2}\.["\s]*$/;
const PAWN_MOVE_AFTER_STOP = /(?<=\. )[a-h](?=(?:x[a-h])?[1-8])/g;
const HAS_WORDS = /[\p{L}\p{N}]/u;
/** Only the end of the text before a break decides it, which keeps the work linear. */
const TAIL_CHARACTERS = 40;

/** The units that a rater can mark. They join back to exactly the text, and space stays with the sentence before it. */
export function splitSentences(guidance: string): string[] {
  // The segmenter reads a copy of the same length. There, Markdown's stars cling to their sentence as quotes do,
  // and a pawn move has the capital that a new sentence needs.
  const text = guidance.replaceAll("*", '"');
  const capitalised = text.replace(PAWN_MOVE_AFTER_STOP, (file) => file.toUpperCase());
  const firstWord = text.search(HAS_WORDS);
  const sentences: string[] = [];
  let start = 0;
  for (const { index, segment } of segmenter.segment(capitalised)) {
    if (index <= firstWord || !HAS_WORDS.test(segment)) continue;
    const before = text.slice(Math.max(start, index - TAIL_CHARACTERS), index);
    if (!endsSentence(before, text.slice(index, index + segment.length))) continue;
    sentences.push(guidance.slice(start, index));
    start = index;
  }
  return guidance === "" ? [] : [...sentences, guidance.slice(start)];
}

/** Whether a break that Unicode's rules propose holds in writing about chess. */
function endsSentence(before: string, after: string): boolean {
  if (/[\n\r]$/.test(before)) return true;
  if (LIST_NUMBER.test(before) || ENDS_WITH_ABBREVIATION.test(before)) return false;
  if (ENDS_WITH_MOVE_NUMBER.test(before)) return !STARTS_WITH_MOVE.test(after);
  const annotation = ENDS_WITH_ANNOTATION.exec(before)?.groups;
  if (!annotation) return true;
  // "Why not Nf3? Qxd4 follows." is a question and its answer, but "5. Ng5? Qxg5" is one line of play.
  const mayBeQuestion = annotation.marks === "?" && !annotation.number;
  return !STARTS_MID_SENTENCE.test(after) && (mayBeQuestion || !STARTS_WITH_MOVE.test(after));
}
