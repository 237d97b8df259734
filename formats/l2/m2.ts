/**
 * M2: a line of tokens, then its edits by token offset. It names no writer, so one file is one learner.
 *
 *     S I has two cat .
 *     A 1 2|||R:VERB:SVA|||have|||REQUIRED|||-NONE-|||0
 */
import { quote } from "../tables/row.ts";
import { errorTypeOf } from "./error-labels.ts";
import type { Edit, EssaySink, TextFile } from "./essay.ts";

interface Sentence {
  tokens: string[];
  annotations: { place: string; fields: string[] }[];
}

const EDIT_FIELDS = 6;
const JOINS_PREVIOUS = /^([.,;:!?%)\]}”…]+|n['’]t|['’](s|m|d|re|ve|ll))$/i;
const JOINS_NEXT = /^[([{“$]$/;

/** `typed` holds the sentences before they were split into tokens, one on each line, where the corpus has them. */
export function readM2(file: TextFile, learner: string, typed: string | undefined, sink: EssaySink): void {
  const typedLines = new Map(typed?.split(/[\r\n]+/).map((line) => [line.replace(/\s/g, ""), line.trim()]));
  const edits: Edit[] = [];
  let text = "";
  for (const { tokens, annotations } of readSentences(file, sink)) {
    const sentence = typedLines.get(tokens.join("")) ?? joinTokens(tokens);
    const spans = tokenSpans(sentence, tokens, text.length);
    const firstAnnotator = annotations[0]?.fields.at(-1);
    for (const { place, fields } of annotations) {
      const [offsets, label, corrections] = fields;
      if (fields.at(-1) !== firstAnnotator || label === "noop") continue;
      const [from, to] = offsets.split(/\s+/).map(Number);
      if (!(spans[from - 1] || from === 0) || !(spans[to - 1] || to === 0) || to < from) {
        sink.skip("misplaced edit", place, `${quote(offsets)} is not a span of the ${tokens.length} tokens above`);
        continue;
      }
      const end = spans[to - 1]?.end ?? text.length;
      const [correction] = corrections.split("||");
      edits.push({
        start: from === to ? end : spans[from].start,
        end,
        correction: correction === "-NONE-" ? "" : joinTokens(tokensOf(correction)),
        type: errorTypeOf(label),
      });
    }
    text += `${sentence}\n`;
  }
  sink.add(file.name, { learner, text, edits, topic: null, level: null, time: null });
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

function tokensOf(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

/** Undoes tokenising, or a checker would find an error of spacing at every comma. */
function joinTokens(tokens: string[]): string {
  let inQuotes = false;
  let joinsNext = true;
  let text = "";
  for (const token of tokens) {
    const isQuote = token === '"';
    if (isQuote) inQuotes = !inQuotes;
    text += joinsNext || JOINS_PREVIOUS.test(token) || (isQuote && !inQuotes) ? token : ` ${token}`;
    joinsNext = JOINS_NEXT.test(token) || (isQuote && inQuotes);
  }
  return text;
}

/** The sentence is its tokens with any spacing, even inside them. */
function tokenSpans(sentence: string, tokens: string[], offset: number): { start: number; end: number }[] {
  const positions = Array.from(sentence.matchAll(/\S/g), ({ index }) => offset + index);
  let next = 0;
  return tokens.map(({ length }) => {
    const start = positions[next];
    next += length;
    return { start, end: positions[next - 1] + 1 };
  });
}
