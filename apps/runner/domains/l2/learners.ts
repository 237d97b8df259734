/** Each learner's texts in the order written. */
import { groupBy } from "../../../../core/collections.ts";
import { wordsOf } from "../../../../core/domains/l2/words.ts";
import type { Essay } from "../../../../formats/l2/essay.ts";

export interface Learner {
  name: string;
  /** The place among all learners, by amount of text. */
  rank: number;
  texts: Essay[];
  words: number;
  /** Whether `texts` are the parts of one essay. */
  inParts: boolean;
}

/** Errors per 100 words mean little in anything shorter. */
export const MIN_PART_WORDS = 30;
const SENTENCE_END = /[.!?]["'”’)]*\s+|\n\s*/g;

/** Those with the most text come first. Undated essays count as the oldest, and ties stay in the order read. */
export function rankLearners(essays: Essay[]): Learner[] {
  const seen = new Set<string>();
  // Learners copy from each other and from the task, and a text must not be both trained and tested on.
  const isNew = ({ text }: Essay): boolean => !seen.has(text.trim()) && Boolean(seen.add(text.trim()));
  const timeOf = ({ time }: Essay): number => time ?? Number.MIN_SAFE_INTEGER;
  return [...groupBy(essays, ({ learner }) => learner)]
    .map(([name, own]) => {
      const inParts = own.length === 1;
      const texts = (inParts ? splitInParts(own[0]) : own.sort((one, other) => timeOf(one) - timeOf(other))).filter(
        isNew,
      );
      return { name, texts, inParts, words: texts.reduce((total, { text }) => total + wordsOf(text).length, 0) };
    })
    .sort((one, other) => other.words - one.words)
    .map((learner, rank) => ({ ...learner, rank }));
}

/** Cuts between sentences or turns, and never through an edit. What is too short at the end joins the last part. */
export function splitInParts(essay: Essay): Essay[] {
  const { text, edits } = essay;
  const cuts = [0];
  let [sentenceStart, words] = [0, 0];
  for (const match of text.matchAll(SENTENCE_END)) {
    const cut = match.index + match[0].length;
    words += wordsOf(text.slice(sentenceStart, cut)).length;
    sentenceStart = cut;
    if (words < MIN_PART_WORDS || edits.some(({ start, end }) => start < cut && cut < end)) continue;
    cuts.push(cut);
    words = 0;
  }
  if (cuts.length > 1 && wordsOf(text.slice(cuts.at(-1))).length < MIN_PART_WORDS) cuts.pop();
  return cuts.map((from, index) => {
    const to = cuts[index + 1] ?? Number.POSITIVE_INFINITY;
    const own = edits.filter(({ start }) => from <= start && start < to);
    return {
      ...essay,
      text: text.slice(from, to),
      edits: own.map((edit) => ({ ...edit, start: edit.start - from, end: edit.end - from })),
    };
  });
}
