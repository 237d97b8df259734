import { wordsOf } from "../../core/domains/l2/words.ts";
import { InputError, quote } from "../../core/input-error.ts";
import type { Reading } from "../../core/jobs/import.ts";
import { Skips } from "../skips.ts";
import { NOT_TEXT } from "../tables/row.ts";
import type { Edit, Essay, EssaySink, SkipReason } from "./essay.ts";
import {
  MAX_CORPUS_CHARACTERS,
  MAX_EDIT_CHARACTERS,
  MAX_ESSAY_CHARACTERS,
  MAX_ESSAYS,
  MAX_LABEL_CHARACTERS,
} from "./limits.ts";

/** The usable essays of an import, and a count of the rest. The checks that hold for every format are here. */
export class Corpus implements EssaySink {
  readonly formats = new Set<string>();
  private readonly byText = new Map<string, Essay>();
  private readonly skipped = new Skips();
  private characters = 0;

  get essays(): Essay[] {
    return [...this.byText.values()];
  }

  get reading(): Reading {
    return {
      format: [...this.formats].join(", "),
      read: this.byText.size,
      students: new Set(this.essays.map(({ learner }) => learner)).size,
      skipped: this.skipped.list(),
    };
  }

  add(place: string, essay: Essay): void {
    const fault = this.essayFault(essay);
    if (fault) {
      this.skip(fault[0], place, fault[1]);
      return;
    }
    this.characters += essay.text.length;
    if (this.byText.size >= MAX_ESSAYS || this.characters > MAX_CORPUS_CHARACTERS) {
      const limits = `${count(MAX_ESSAYS)} texts or ${count(MAX_CORPUS_CHARACTERS)} characters`;
      throw new InputError(`${place}: an import takes at most ${limits}. Import fewer learners`);
    }
    this.byText.set(essay.text, { ...essay, edits: this.usableEdits(place, essay) });
  }

  skip(reason: SkipReason, place: string, cause: string): void {
    this.skipped.add(reason, `${place}: ${cause}`);
  }

  private essayFault({ text, learner, topic, level }: Essay): [SkipReason, string] | undefined {
    const labels = [learner, topic ?? "", level ?? ""];
    if (text.length > MAX_ESSAY_CHARACTERS) {
      return ["overlong text", `one learner's text has over ${count(MAX_ESSAY_CHARACTERS)} characters`];
    }
    if (labels.some(({ length }) => length > MAX_LABEL_CHARACTERS)) {
      return ["overlong text", `its learner, topic or level has over ${MAX_LABEL_CHARACTERS} characters`];
    }
    if ([text, ...labels].some((part) => NOT_TEXT.test(part))) {
      return ["unreadable text", "it holds a NUL or half of a character, which is not text"];
    }
    if (wordsOf(text).length === 0) return ["empty text", "it has no words"];
    if (this.byText.has(text)) return ["repeated text", "the same text was read before"];
    return undefined;
  }

  private usableEdits(place: string, { text, edits }: Essay): Edit[] {
    const bySpan = new Map<string, Edit>();
    for (const edit of edits) {
      const span = `${edit.start} ${edit.end}`;
      const [wrong, correction] = [text.slice(edit.start, edit.end).trim(), edit.correction.trim()];
      const skip = (reason: SkipReason, cause: string): void =>
        this.skip(reason, place, `the edit of ${quote(wrong)} ${cause}`);
      if (correction === wrong) skip("edit without a correction", "changes nothing but space");
      else if (Math.max(wrong.length, correction.length) > MAX_EDIT_CHARACTERS)
        skip("overlong edit", `has over ${MAX_EDIT_CHARACTERS} characters`);
      else if (NOT_TEXT.test(correction)) skip("unreadable edit", "holds a NUL or half of a character");
      else if (bySpan.has(span)) skip("repeated edit", "is the second one of those words");
      else bySpan.set(span, { ...edit, correction });
    }
    return [...bySpan.values()].sort((one, other) => one.start - other.start || one.end - other.end);
  }
}

function count(value: number): string {
  return value.toLocaleString("en");
}
