/** Our own plain shape, one essay on each line. */
import { z } from "zod";
import { quote } from "../../core/input-error.ts";
import { parseTime, TIME_ADVICE } from "../dates.ts";
import type { PlainFile } from "../decompress.ts";
import { readLines } from "../lines.ts";
import { errorTypeOf } from "./error-labels.ts";
import type { Edit, EssaySink } from "./essay.ts";
import { sameWords, stringIndexes } from "./offsets.ts";

const label = z.union([z.string(), z.number()], "must be text or a number").transform((value) => String(value).trim());

const essaySchema = z.object({
  student: label.refine(Boolean, "is empty"),
  text: z.string("must be text"),
  time: z
    .string(`must be text. ${TIME_ADVICE}`)
    .transform((text) => (text ? parseTime(text) : null))
    .refine((time) => !Number.isNaN(time), `is unclear. ${TIME_ADVICE}`)
    .nullish(),
  topic: label.nullish(),
  level: label.nullish(),
  edits: z.array(z.unknown(), "must be a list").nullish(),
});

const offset = z.union([z.int(), z.string().regex(/^\d+$/).transform(Number)], "must be a whole number");
const editSchema = z.object({
  start: offset,
  end: offset,
  correction: z.string("must be text"),
  // Offsets are easily counted in another unit, or shifted by an editor, and only this would show it.
  wrong: z.string("must be the text from start to end"),
  type: label.nullish(),
});

export async function readJsonEssays(file: PlainFile, sink: EssaySink): Promise<void> {
  let number = 0;
  for await (const lines of readLines(file)) {
    for (const line of lines) {
      number++;
      if (line.trim()) readEssay(`${file.name}, line ${number}`, line, sink);
    }
  }
}

function parseJson(line: string): unknown {
  try {
    return JSON.parse(line.trim());
  } catch {
    return undefined;
  }
}

function readEssay(place: string, line: string, sink: EssaySink): void {
  const { data, error } = essaySchema.safeParse(parseJson(line));
  if (error) {
    sink.skip("unreadable text", place, describe(error, "JSON Lines has one whole {…} on each line"));
    return;
  }
  sink.add(place, {
    learner: data.student,
    text: data.text,
    edits: readEdits(place, data.text, data.edits ?? [], sink),
    topic: data.topic || null,
    level: data.level || null,
    time: data.time ?? null,
  });
}

function readEdits(place: string, text: string, written: unknown[], sink: EssaySink): Edit[] {
  const indexes = stringIndexes(text);
  const edits: Edit[] = [];
  for (const value of written) {
    const { data: edit, error } = editSchema.safeParse(value);
    if (error) {
      sink.skip("unreadable edit", place, describe(error, "each edit is a {…}"));
      continue;
    }
    const [start, end, span] = [indexes[edit.start], indexes[edit.end], `${edit.start} to ${edit.end}`];
    const found = text.slice(start, end);
    if (!(start <= end)) sink.skip("misplaced edit", place, `${span} is not a span of the text`);
    else if (!sameWords(found, edit.wrong)) sink.skip("misplaced edit", place, `${span} holds ${quote(found)}`);
    else edits.push({ start, end, correction: edit.correction, type: errorTypeOf(edit.type ?? "") });
  }
  return edits;
}

function describe({ issues: [{ path, message }] }: z.ZodError, notAnObject: string): string {
  return path.length > 0 ? `"${String(path[0])}" ${message}` : notAnObject;
}
