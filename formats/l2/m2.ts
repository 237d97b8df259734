/**
 * M2: a line of tokens, then its edits by token offset. It names no writer, so one file is one learner.
 *
 *     S I has two cat .
 *     A 1 2|||R:VERB:SVA|||have|||REQUIRED|||-NONE-|||0
 */
import { quote } from "../../core/input-error.ts";
import { errorTypeOf } from "./error-labels.ts";
import type { Edit, EssaySink, Range, TextFile } from "./essay.ts";
import { wholeWords } from "./offsets.ts";

interface Sentence {
  tokens: string[];
  annotations: { place: string; fields: string[] }[];
}

const EDIT_FIELDS = 6;
const JOINS_PREVIOUS = /^([.,;:!?%)\]}”…]+|n['’]t|['’](s|m|d|re|ve|ll))( |$)/i;
const JOINS_NEXT = /^[([{“$]$/;

/** `typed` holds the sentences before they were split into tokens, one on each line, where the corpus has them. */
export function readM2(file: TextFile, learner: string, typed: string | undefined, sink: EssaySink): void {
  const typedLines = new Map(typed?.split(/[\r\n]+/).map((line) => [line.replace(/\s/g, ""), line.trim()]));
  const edits: Edit[] = [];
  let text = "";
  for (const sentence of readSentences(file, sink)) {
    const line = typedLines.get(sentence.tokens.join("")) ?? joinTokens(sentence.tokens);
    for (const edit of inWholeWords(line, tokenEdits(line, sentence, sink))) {
      edits.push({ ...edit, start: text.length + edit.start, end: text.length + edit.end });
    }
    text += `${line}\n`;
  }
  sink.add(file.name, { learner, text, edits, topic: null, level: null, time: null });
}

/** The edits of the sentence's first annotator, each with the first of its alternatives. */
function tokenEdits(line: string, { tokens, annotations }: Sentence, sink: EssaySink): Edit[] {
  const spans = tokenSpans(line, tokens);
  const annotator = annotations[0]?.fields.at(-1);
  return annotations.flatMap(({ place, fields }) => {
    const [offsets, label, alternatives] = fields;
    if (fields.at(-1) !== annotator || label === "noop") return [];
    const [from, to] = offsets.split(/\s+/).map(Number);
    if (![from, to].every(Number.isInteger) || from < 0 || to < from || to > tokens.length) {
      sink.skip("misplaced edit", place, `${quote(offsets)} is not a span of the ${tokens.length} tokens above`);
      return [];
    }
    const [first] = alternatives.split("||");
    const correction = first === "-NONE-" ? "" : joinTokens(tokensOf(first));
    const end = spans[to - 1]?.end ?? 0;
    return [{ start: from === to ? end : spans[from].start, end, correction, type: errorTypeOf(label) }];
  });
}

/** A token can be part of a word, as "i" and "m" are of "im". A learner is asked for the word, with all its edits. */
function inWholeWords(line: string, edits: Edit[]): Edit[] {
  const merged: Edit[] = [];
  let editedTo = 0;
  for (const edit of edits.toSorted((one, other) => one.start - other.start)) {
    const whole = wholeWords(line, edit);
    const last = merged.at(-1);
    const shared = last && editedTo <= edit.start && whole.start < last.end ? merged.pop() : undefined;
    const head = shared
      ? shared.correction.slice(0, shared.correction.length - (shared.end - edit.start))
      : line.slice(whole.start, edit.start);
    const correction = joinTokens([head, edit.correction]) + line.slice(edit.end, whole.end);
    merged.push({ start: shared?.start ?? whole.start, end: whole.end, correction, type: edit.type });
    editedTo = edit.end;
  }
  return merged;
}

function readSentences({ name, text }: TextFile, sink: EssaySink): Sentence[] {
  const sentences: Sentence[] = [];
  let current: Sentence | undefined;
  for (const [index, untrimmed] of text.split(/\r\n?|\n/).entries()) {
    const [line, place] = [untrimmed.trim(), `${name}, line ${index + 1}`];
    const fields = line.slice(2).split("|||");
    if (/^S(\s|$)/.test(line)) {
      current = { tokens: tokensOf(line.slice(2)), annotations: [] };
      sentences.push(current);
    } else if (!/^A\s/.test(line)) {
      if (line === "") continue;
      // The edits that follow belong to this line, not to the sentence before it.
      current = undefined;
      sink.skip("unreadable text", place, 'a line of M2 starts with "S " or "A "');
    } else if (current && fields.length === EDIT_FIELDS) {
      current.annotations.push({ place, fields: fields.map((field) => field.trim()) });
    } else {
      sink.skip("unreadable edit", place, `an edit follows an S line, and has ${EDIT_FIELDS} fields parted by |||`);
    }
  }
  return sentences;
}

/** ERRANT makes a token of a doubled space and counts it in offsets. It shows as three spaces, and becomes "" here. */
function tokensOf(text: string): string[] {
  return text.match(/\S+|(?<=^|\S ) +(?= \S)/g)?.map((token) => token.trim()) ?? [];
}

/** Undoes tokenising, or a checker would find an error of spacing at every comma. */
function joinTokens(tokens: string[]): string {
  let inQuotes = false;
  let joinsNext = true;
  let text = "";
  for (const token of tokens.filter(Boolean)) {
    const isQuote = token === '"';
    if (isQuote) inQuotes = !inQuotes;
    text += joinsNext || JOINS_PREVIOUS.test(token) || (isQuote && !inQuotes) ? token : ` ${token}`;
    joinsNext = JOINS_NEXT.test(token) || (isQuote && inQuotes);
  }
  return text;
}

/** The sentence is its tokens with any spacing, even inside them. */
function tokenSpans(sentence: string, tokens: string[]): Range[] {
  const positions = Array.from(sentence.matchAll(/\S/g), ({ index }) => index);
  let next = 0;
  return tokens.map(({ length }) => {
    next += length;
    const end = (positions[next - 1] ?? -1) + 1;
    return { start: length === 0 ? end : positions[next - length], end };
  });
}
