import type { AnswerLog } from "../../core/tracing/answer-log.ts";
import { readStoredLog } from "../../formats/answer-logs/stored-log.ts";
import { readJsonLines } from "../files/json-lines.ts";
import { Refusal } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import type { AnswerLogSummary } from "./answer-log-summary.ts";
import type { Dataset } from "./dataset.ts";

/** An answer takes 17 bytes. The log that was asked for last is kept, whatever its size. */
const MAX_CACHED_ANSWERS = 3_000_000;

/** By file, the longest unused first. */
const cache = new Map<string, { log: Promise<AnswerLog>; answers: number }>();

function summaryOf({ kind, answerLog }: Dataset): AnswerLogSummary {
  if (kind !== "ANSWER_LOG") throw new Refusal("BAD_USER_INPUT", "This dataset is not an answer log.", "datasetId");
  if (!answerLog) throw new Refusal("CONFLICT", "The answer log's import has not succeeded.");
  return answerLog;
}

/** Callers share the result, and must not change it. */
export async function loadLog({ files }: Lab, dataset: Dataset): Promise<AnswerLog> {
  const { file, answers } = summaryOf(dataset);
  const log = cache.get(file.id)?.log ?? readStoredLog(files.stream(file));
  cache.delete(file.id);
  let total = answers;
  for (const [id, cached] of [...cache].reverse()) {
    total += cached.answers;
    if (total > MAX_CACHED_ANSWERS) cache.delete(id);
  }
  cache.set(file.id, { log, answers });
  return log.catch((error) => {
    cache.delete(file.id);
    throw error;
  });
}

/** The students' outside names, in the log's order. For leads only. */
export async function loadNames({ files }: Lab, dataset: Dataset): Promise<string[]> {
  return readJsonLines<string>(files, summaryOf(dataset).names);
}
