/** Reads which option a text means: a simulator's reply, or a sentence of guidance. */
import { withoutThinking } from "../../chat.ts";
import { choiceOf, plainAnswer } from "./answers.ts";
import type { Option } from "./problem.ts";

const BARE_LETTER = /^\W*([a-z])\W*$/i;
const LEADING_LETTER = /^[([]?([a-z])[)\].:](?:\s|$)/i;
const LETTER = /(?<![\p{L}\d'’])(?:([A-Z])(?![\p{L}\d'’])|([a-z])(?=\))|(?<=(?:[Oo]ption|[Cc]hoice) )([a-z])\b)/gu;
/** "A" and "I" are also words. */
const AS_A_WORD =
  /(?<=^|[.!?:] )A(?= (?!(?:is|was|or|and|because|since|seems|looks|must|can|cannot|could|does|would)\b)[a-z])|\bI(?= [a-z])/gm;
const ANNOUNCEMENT = /\b(?:answer|choice)(?: is| would be| should be| ?[:=])+|\b(?:choose|pick|select|go with)\b/gi;
const SENTENCE_END = /(?<=[.!?;])\s+|\n/;

export function sentencesOf(text: string): string[] {
  return text.split(SENTENCE_END).filter((sentence) => sentence.trim());
}

function namedByLetter(text: string, options: Option[]): Option[] {
  const letters = [...text.replace(AS_A_WORD, "").matchAll(LETTER)].map(([letter]) => letter.toUpperCase());
  return options.filter(({ letter }) => letters.includes(letter));
}

/** "3" is not found in "36", "0.3", "-3" or "3/4", nor "x" in another option's "x + 1". */
function namedByText(text: string, options: Option[]): Option[] {
  const found = options.filter((option) => {
    const escaped = option.text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
    return option.text && new RegExp(`(?<![\\w./-]|\\d,)${escaped}(?![\\w/]|[.,]\\d)`, "i").test(text);
  });
  return found.filter((option) => !found.some(({ text }) => text !== option.text && text.includes(option.text)));
}

export function optionsNamed(text: string, options: Option[]): Option[] {
  const byLetter = namedByLetter(text, options);
  return byLetter.length > 0 ? byLetter : namedByText(text, options);
}

/** A reply without its thinking and its markup, then the part of it that announces an answer, if one does. */
function passagesOf(reply: string): string[] {
  const said = withoutThinking(reply)
    .replace(/\\boxed\{([^{}]*)\}/g, "answer: $1")
    .replace(/<\/?[a-z]+>|\*\*|`/gi, "")
    .trim();
  const parts = said.split(ANNOUNCEMENT);
  const announced = parts.length > 1 ? sentencesOf(parts[parts.length - 1]).slice(0, 1) : [];
  return [...announced, said].map((passage) => passage.trim().replace(/[.!]$/, ""));
}

function soleOption(passage: string, options: Option[]): Option | undefined {
  const lettered = (pattern: RegExp): Option | undefined =>
    options.find(({ letter }) => letter === pattern.exec(passage)?.[1].toUpperCase());
  const sole = (named: Option[]): Option | undefined => (named.length === 1 ? named[0] : undefined);
  const plain = plainAnswer(passage);
  const listsOptions = passage.split("\n").filter((line) => LEADING_LETTER.test(line.trim())).length > 1;
  return (
    lettered(BARE_LETTER) ??
    sole(options.filter((option) => choiceOf(option) === plain)) ??
    (listsOptions ? undefined : lettered(LEADING_LETTER)) ??
    sole(optionsNamed(passage, options)) ??
    sole(optionsNamed(passage.split(/, not\b| because\b| since\b|[.!] /)[0], options))
  );
}

/** Undefined where the reply names no option, or several without settling on one. */
export function readChoice(reply: string, options: Option[]): Option | undefined {
  return passagesOf(reply)
    .map((passage) => soleOption(passage, options))
    .find(Boolean);
}

export function readFreeAnswer(reply: string): string {
  return plainAnswer(passagesOf(reply)[0]);
}
