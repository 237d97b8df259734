/**
 * EFCAMDAT's XML. Real exports are not always well formed, so the parser is a lenient one and a broken writing is
 * skipped alone. It reads no DTD, and so expands no entity but XML's own.
 *
 *     <writing level="3" unit="2"><learner id="7"/><topic>Pets</topic><date>2012-03-31 14:05:00.000</date>
 *       <text>I <change><selection>has</selection><tag><symbol>AG</symbol><correct>have</correct></tag></change> …
 */
import { Parser } from "htmlparser2";
import { InputError, quote } from "../../core/input-error.ts";
import { parseTime, TIME_ADVICE } from "../dates.ts";
import type { PlainFile } from "../decompress.ts";
import { readLines } from "../lines.ts";
import { errorTypeOf } from "./error-labels.ts";
import type { Edit, EssaySink } from "./essay.ts";
import { MAX_FILE_CHARACTERS } from "./limits.ts";

const FIELDS = ["topic", "date", "symbol", "correct"] as const;
type Field = (typeof FIELDS)[number];
/** A teacher's mark on a text that ran too long, which is written like a correction. */
const WORD_LIMIT = /^word limit$/i;

export async function readEfcamdat(file: PlainFile, sink: EssaySink): Promise<void> {
  let [lineNumber, sinceLastWriting, ended, inCdata] = [0, 0, false, false];
  let writing: Writing | undefined;
  const place = (): string => `${file.name}, line ${lineNumber}`;
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        if (name !== "writing") return writing?.onopentag(name, attributes);
        if (writing) sink.skip("unreadable text", writing.place, "<writing> is never closed");
        writing = new Writing(place(), attributes, sink);
        sinceLastWriting = 0;
      },
      onclosetag(name) {
        if (ended) throw new InputError(`${place()}: the file ends inside <${name}>, so it was cut short`);
        if (name !== "writing") return writing?.onclosetag(name);
        writing?.finish();
        writing = undefined;
      },
      oncdatastart: () => (inCdata = true),
      oncdataend: () => (inCdata = false),
      // The first release wraps each text, changes and all, in CDATA.
      ontext: (text) => (inCdata && writing ? new Parser(writing, { xmlMode: true }).end(text) : writing?.ontext(text)),
    },
    { xmlMode: true },
  );
  for await (const lines of readLines(file)) {
    for (const line of lines) {
      lineNumber++;
      sinceLastWriting += line.length;
      if (sinceLastWriting > MAX_FILE_CHARACTERS)
        throw new InputError(
          `${place()}: no <writing> has begun for ${MAX_FILE_CHARACTERS / 2 ** 20} MiB, the limit for one`,
        );
      parser.write(`${line}\n`);
    }
  }
  ended = true;
  parser.end();
}

/** Gathers one `<writing>` from the parser's events. */
class Writing {
  private readonly fields: Record<Field, string> = { topic: "", date: "", symbol: "", correct: "" };
  private readonly edits: Edit[] = [];
  private field: Field | undefined;
  private learner = "";
  private text = "";
  private inText = false;
  private inSelection = false;
  private change: { start: number } | undefined;
  private gapAt: number | undefined;
  private fault: string | undefined;

  constructor(
    readonly place: string,
    private readonly attributes: Record<string, string>,
    private readonly sink: EssaySink,
  ) {}

  onopentag(name: string, attributes: Record<string, string>): void {
    this.field = FIELDS.find((field) => field === name);
    if (this.field) this.fields[this.field] = "";
    else if (name === "learner") this.learner = attributes.id?.trim() ?? "";
    else if (name === "text") this.inText = true;
    else if (name === "br") this.ontext("\n");
    else if (name === "change" && !this.change) {
      this.change = { start: this.text.length };
      Object.assign(this.fields, { symbol: "", correct: "" });
    } else if (name === "selection") this.inSelection = true;
    else if (this.inText && name !== "tag") this.fault ??= `its text has the stray markup ${quote(`<${name}>`)}`;
  }

  ontext(text: string): void {
    if (this.field) this.fields[this.field] += text;
    else if (this.inText && (!this.change || this.inSelection)) this.append(text);
  }

  onclosetag(name: string): void {
    this.field = undefined;
    if (name === "text") this.inText = false;
    if (name === "selection") this.inSelection = false;
    if (name === "change") this.finishChange();
  }

  finish(): void {
    const date = this.fields.date.trim();
    const time = date ? parseTime(date) : null;
    if (Number.isNaN(time)) this.fault ??= `its date ${quote(date)} is unclear. ${TIME_ADVICE}`;
    if (!this.learner) this.fault ??= 'it has no <learner id="…">';
    if (this.fault) {
      this.sink.skip("unreadable text", this.place, this.fault);
      return;
    }
    const { level, unit } = this.attributes;
    this.sink.add(this.place, {
      learner: this.learner,
      text: this.text,
      edits: this.edits,
      topic: this.fields.topic.trim() || null,
      level: level ? `${level}${unit ? ` (unit ${unit})` : ""}` : null,
      time,
    });
  }

  /** An insertion has a space on each side, of which the learner typed one. */
  private append(text: string): void {
    const followsGap = this.gapAt === this.text.length && this.text.endsWith(" ");
    this.text += followsGap ? text.replace(/^ /, "") : text;
  }

  private finishChange(): void {
    if (!this.change) return;
    const [start, end] = [this.change.start, this.text.length];
    const [symbol, correction] = [this.fields.symbol.trim(), this.fields.correct.trim()];
    this.change = undefined;
    if (start === end) this.gapAt = end;
    if (WORD_LIMIT.test(correction)) {
      this.sink.skip("edit that is a comment", this.place, `${quote(correction)} is not a correction`);
    } else if (correction === "" && symbol !== "D") {
      this.sink.skip("edit without a correction", this.place, `a change of type ${quote(symbol)} has no <correct>`);
    } else {
      this.edits.push({ start, end, correction, type: errorTypeOf(symbol) });
    }
  }
}
