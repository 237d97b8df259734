/**
 * brat's standoff format, as REALEC uses it: a span marks the error, and its note is the correction. It names no
 * writer, so one text is one learner.
 *
 *     T1 ⇥ Spelling 4 8 ⇥ sunn
 *     #1 ⇥ AnnotatorNotes T1 ⇥ sun
 */
import { hasWords } from "../../core/domains/l2/words.ts";
import { quote } from "../../core/input-error.ts";
import { errorTypeOf } from "./error-labels.ts";
import type { Edit, EssaySink, Range, SkipReason, TextFile } from "./essay.ts";
import { sameWords, stringIndexes, wholeWords } from "./offsets.ts";

interface Span {
  place: string;
  label: string;
  start: number;
  end: number;
  /** The words that the annotator saw there. */
  marked: string;
  note: string;
  attributes: string[];
}

const SPAN = /^(T\d+)\t(\S+) (\d+) (?:\d+;\d+ )*(\d+)(?:\t([^\t]*)|$)/;
const NOTE = /^#\d*\tAnnotatorNotes (T\d+)\t(.*)/;
const ATTRIBUTE = /^[AM]\d+\t(\S+) (T\d+)/;
const PART_OF_SPEECH = /^T\d+\tpos_/;
const REMARK_LABELS = ["note", "suggestion"];
/** Signs of a question to the writer or of a list of choices, unless the marked words have them too. */
const REMARK_SIGNS = ["?", "/", "("];
const ARTICLE_OR_MARK = /^(an?|the|[.,;:])$/i;
const DETERMINER_OR_MARK = /\b(an?|the|this|that|these|those|some|any|one|its|their)\b|[.,;:!?–—-]/i;

export function readBrat(annotations: TextFile, original: string, learner: string, sink: EssaySink): void {
  const spans = readSpans(annotations, sink);
  const [{ text, locate }] = versionsOf(original)
    .map((text) => ({ text, locate: locator(text) }))
    .sort((one, other) => spans.filter(other.locate).length - spans.filter(one.locate).length);
  const edits: Edit[] = [];
  for (const span of spans) {
    const [range, fault] = [locate(span), faultOf(span)];
    if (!range) sink.skip("misplaced edit", span.place, `the text does not have ${quote(span.marked)} at that offset`);
    else if (cutsWord(text, range)) sink.skip("misplaced edit", span.place, `${quote(span.marked)} is part of a word`);
    else if (fault) sink.skip(fault[0], span.place, fault[1]);
    else edits.push({ ...range, correction: span.note.split(" OR ")[0], type: errorTypeOf(span.label) });
  }
  sink.add(annotations.name, { learner, text, edits, topic: null, level: null, time: null });
}

function readSpans({ name, text }: TextFile, sink: EssaySink): Span[] {
  const lines = text.split(/\r\n?|\n/);
  const spans = new Map<string, Span>();
  for (const [index, line] of lines.entries()) {
    if (!line.startsWith("T") || PART_OF_SPEECH.test(line)) continue;
    const place = `${name}, line ${index + 1}`;
    const [, id, label, start, end, marked = ""] = SPAN.exec(line) ?? [];
    if (id) spans.set(id, { place, label, start: Number(start), end: Number(end), marked, note: "", attributes: [] });
    else sink.skip("unreadable edit", place, "a span is an id, a tab, a type, its offsets, a tab and its text");
  }
  for (const line of lines) {
    const [, noted, note] = NOTE.exec(line) ?? [];
    const span = spans.get(noted);
    if (span && !note.startsWith("lemma =")) span.note = note.trim();
    const [, attribute, target] = ATTRIBUTE.exec(line) ?? [];
    spans.get(target)?.attributes.push(attribute);
  }
  return [...spans.values()];
}

function locator(text: string): (span: Span) => Range | undefined {
  const indexes = stringIndexes(text);
  return (span) => {
    const [start, end] = [indexes[span.start], indexes[span.end]];
    return start <= end && sameWords(text.slice(start, end), span.marked) ? { start, end } : undefined;
  };
}

/** What the offsets may have counted: copying changes line ends, and brat takes a byte order mark for a character. */
function versionsOf(text: string): string[] {
  const byLineEnd = [text, text.replace(/\r\n/g, "\n"), text.replace(/\r?\n/g, "\r\n")];
  return [...new Set(byLineEnd)].flatMap((version) => [version, ` ${version}`]);
}

function faultOf({ label, marked, note, attributes }: Span): [SkipReason, string] | undefined {
  if (REMARK_LABELS.includes(label)) return ["edit that is a comment", `a span of type ${label} is not an error`];
  if (REMARK_SIGNS.some((sign) => note.includes(sign) && !marked.includes(sign))) {
    return ["edit that is a comment", `the note ${quote(note)} is not one correction`];
  }
  if (note === "" && !attributes.includes("Delete")) {
    return ["edit without a correction", `${quote(marked)} has neither a note nor the attribute Delete`];
  }
  // A span cannot be empty, so a gap is shown by marking a neighbour.
  const isAddition =
    attributes.includes("Addition") || (ARTICLE_OR_MARK.test(note) && !DETERMINER_OR_MARK.test(marked));
  if (isAddition && !hasWords(note, marked)) {
    return ["edit without a correction", `${quote(note)} is to be added, but on which side is not said`];
  }
  return undefined;
}

function cutsWord(text: string, range: Range): boolean {
  const { start, end } = wholeWords(text, range);
  return start < range.start || end > range.end;
}
