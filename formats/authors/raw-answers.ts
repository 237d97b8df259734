/** What the authors' `eval` and `baselines` write under `--raw-dir`: one file for each student and metric. */
import { basename } from "node:path/posix";
import { z } from "zod";
import { InputError } from "../../core/input-error.ts";
import type { PlainFile } from "../decompress.ts";
import type { SourceFile } from "../source-file.ts";
import { filesIn, JSON_LINES } from "./files-in.ts";
import { firstObjects, type JsonRow, readObjects } from "./json-rows.ts";

export interface RawAnswer {
  place: string;
  /** Null where the request failed. */
  answer: string | null;
  /** What the authors' code took the target to be. */
  target: string;
  /** Maia2 answers once for each position, not for each record. */
  fen?: string;
}

export interface RawAnswers {
  fileName: string;
  student: string;
  kind: "single" | "guided";
  rows: RawAnswer[];
}

const answer = z.string().nullable();
const evalRow = z.object({ response: answer, labels: z.string(), error: z.unknown().optional() });
const baselineRow = z.object({
  prediction: answer,
  reference: z.string(),
  error: z.unknown().optional(),
  fen: z.string().optional(),
  letter_logprobs: z.record(z.string(), z.number()).optional(),
});

const NAMED_METRIC = /(?:^|\/)(fidelity|responsiveness)(?:_raw_|\/)([^/]+)$/;
/** What `baselines` writes in place of a reply that never came, and gives every letter when it has no ranking. */
const FAILED_REPLY = "[Error] ";
const LOGPROB_FLOOR = -10;

function isRaw(fields: JsonRow["fields"]): boolean {
  const isOwnTable = "record" in fields || "student" in fields;
  return (
    !isOwnTable && (("response" in fields && "labels" in fields) || ("prediction" in fields && "reference" in fields))
  );
}

export async function holdsRawAnswers(source: SourceFile): Promise<boolean> {
  for await (const file of filesIn(source, JSON_LINES)) {
    if (JSON_LINES.test(file.extension) && (await firstObjects(file)).some(isRaw)) return true;
  }
  return false;
}

/** The other files of an archive, such as the inputs that `eval` leaves beside its answers, are passed over. */
export async function* readRawAnswers(source: SourceFile): AsyncGenerator<RawAnswers> {
  for await (const file of filesIn(source, JSON_LINES)) {
    const answers = await readFile(file);
    if (answers) yield answers;
  }
}

async function readFile(file: PlainFile): Promise<RawAnswers | null> {
  const path = file.name.replace(/\.(jsonl|ndjson)(\.\w+)?$/i, "");
  const [, metric, student = basename(path)] = NAMED_METRIC.exec(path) ?? [];
  const rows: RawAnswer[] = [];
  let first: JsonRow["fields"] | undefined;
  for await (const batch of readObjects(file)) {
    if (!first && !metric && batch.length > 0 && !batch.some(({ fields }) => isRaw(fields))) return null;
    first ??= batch[0]?.fields;
    for (const row of batch) rows.push(answerIn(row));
  }
  if (!first) return null;
  // Taken out of its folder, a file of `baselines` shows its metric by the keys that only responsiveness has.
  const isGuided = metric ? metric === "responsiveness" : "mode" in first || "fen" in first;
  return { fileName: file.name, student, kind: isGuided ? "guided" : "single", rows };
}

function answerIn({ place, fields }: JsonRow): RawAnswer {
  const row = ("labels" in fields ? evalRow : baselineRow).safeParse(fields).data;
  if (!row) throw new InputError(`${place}: expected response and labels, or prediction and reference, as text`);
  if ("labels" in row) return { place, answer: row.error ? null : row.response, target: row.labels };
  const isUnranked =
    row.letter_logprobs && Object.values(row.letter_logprobs).every((value) => value === LOGPROB_FLOOR);
  const hasFailed = row.error || isUnranked || row.prediction?.startsWith(FAILED_REPLY);
  return { place, answer: hasFailed ? null : row.prediction, target: row.reference, fen: row.fen };
}
