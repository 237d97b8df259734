/** What the simulator is shown of a record, in training and in evaluation. */
import { hashText } from "../../../network/hashing.ts";
import { targetOf } from "../../../records.ts";
import { choiceNamed, choiceOf, numericValue } from "../answers.ts";
import { RELATIONS } from "../guidance.ts";
import { LETTERS, labelOf, type MathRecord, type Option, offeredIn } from "../problem.ts";
import { optionsNamed, sentencesOf } from "../replies.ts";
import type { History } from "./answer-book.ts";
import type { Evidence } from "./evidence.ts";
import { factsOf, sharesOf, type Viewpoint } from "./facts.ts";

export const WORD_BUCKETS = 2048;
export const RETRY_FACTS = 4 + Object.keys(RELATIONS).length;
export const NO_HISTORY: History = new Map();

const FREE_CANDIDATES = 4;
const MAX_GUIDANCE_CHARACTERS = 4000;
const WORD = /\p{L}{2,}|\?/gu;

export interface Question {
  /** What the simulator says for each candidate. */
  replies: string[];
  /** The place of the record's target among those, or -1. */
  target: number;
  /** Of an unaided answer: `FACTS` for each candidate. */
  facts?: Float32Array;
  /** Of a second try: `RETRY_FACTS` for each candidate. */
  retryFacts?: Float32Array;
  /** The guidance's words, and for each candidate those of the sentences that name it. */
  words: number[];
  wordsAbout: number[][];
}

/** A record without options is answered from the key and the pool's commonest answers, each replied in full. */
function candidatesOf(evidence: Evidence, record: MathRecord, item: number | undefined): Option[] {
  const { key, options } = record.problem;
  const offered = offeredIn(record);
  if (offered.length > 0) return offered;
  const known = item === undefined ? [] : evidence.book.items[item].choices;
  const common = known.filter((_, choice) => evidence.slotOf({ item: item ?? 0, choice }) < FREE_CANDIDATES);
  const texts = new Set([...(key === null ? [] : [choiceNamed(key, options)]), ...common]);
  return [...texts].map((text) => ({ letter: "", text }));
}

function wordsOf(text: string): number[] {
  return (text.toLowerCase().match(WORD) ?? []).map((word) => (hashText(word) >>> 0) % WORD_BUCKETS);
}

function read(guidance: string, options: Option[]): Pick<Question, "words" | "wordsAbout"> {
  const words: number[] = [];
  const wordsAbout = options.map((): number[] => []);
  for (const sentence of sentencesOf(guidance.slice(0, MAX_GUIDANCE_CHARACTERS))) {
    const named = optionsNamed(sentence, options);
    const inSentence = wordsOf(named.reduce((rest, option) => rest.replace(labelOf(option), ""), sentence));
    words.push(...inSentence);
    for (const option of named) wordsAbout[options.indexOf(option)].push(...inSentence);
  }
  return { words, wordsAbout };
}

/**
 * A second try is not told the key, nor anything about able learners that would betray it. Otherwise it would be
 * right without reading a word.
 */
function retryFactsOf(evidence: Evidence, viewpoint: Viewpoint, options: Option[], wrong: string): Float32Array {
  const { all } = sharesOf(evidence, viewpoint);
  const wrongValue = numericValue(wrong);
  return Float32Array.from(
    options.flatMap((option, index) => {
      const value = numericValue(option.text);
      const relations = Object.values(RELATIONS).map((holds) => Number(holds(value, wrongValue)));
      return [
        1,
        Number(choiceOf(option) === wrong),
        3 * all[index],
        Math.log(all[index] * options.length),
        ...relations,
      ];
    }),
  );
}

/** `shown` is whose answers the simulator may use. `own` is as in `Viewpoint`. */
export function questionOf(
  evidence: Evidence,
  record: MathRecord,
  { shown, own }: Pick<Viewpoint, "shown" | "own">,
  guidance = record.kind === "guided" ? record.guidance : "",
): Question {
  const { problem } = record;
  const item = evidence.book.placeOf(problem.item);
  const options = candidatesOf(evidence, record, item);
  const names = options.map(choiceOf);
  const key = problem.key === null ? null : choiceNamed(problem.key, problem.options);
  const candidates = options.map(({ letter }, index) => ({
    choice: item === undefined ? -1 : evidence.book.choiceIn(item, names[index]),
    letter: letter ? LETTERS.indexOf(letter) : -1,
    isKey: names[index] === key,
  }));
  const viewpoint = { item, candidates, shown, own };
  // Some conversations list options and still want the answer in full.
  const byLetter = options.findIndex(({ letter }) => letter === targetOf(record));
  const isLettered = record.kind === "single" || byLetter >= 0;
  const asked = {
    replies: options.map(({ letter, text }) => (isLettered && letter) || text),
    target: byLetter >= 0 ? byLetter : names.indexOf(choiceNamed(targetOf(record), [])),
    ...read(guidance, options),
  };
  if (record.kind === "single") return { ...asked, facts: factsOf(evidence, viewpoint) };
  const wrong = choiceNamed(record.wrongAnswer, problem.options);
  return { ...asked, retryFacts: retryFactsOf(evidence, viewpoint, options, wrong) };
}

export function unguided(question: Question): Question {
  return { ...question, words: [], wordsAbout: [] };
}
