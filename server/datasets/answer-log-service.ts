import type { AnswerLog } from "../../core/tracing/answer-log.ts";
import { readStoredLog } from "../../formats/answer-logs/stored-log.ts";
import { FileCache } from "../files/file-cache.ts";
import { readJsonLines } from "../files/json-lines.ts";
import { Refusal } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import type { AnswerLogSummary } from "./answer-log-summary.ts";
import type { Dataset } from "./dataset.ts";

/** Read, a log takes a few times the size of its file. */
const logs = new FileCache<AnswerLog>({ max: 8, maxSize: 16 << 20 });

function summaryOf({ kind, answerLog }: Dataset): AnswerLogSummary {
  if (kind !== "ANSWER_LOG") throw new Refusal("BAD_USER_INPUT", "This dataset is not an answer log.", "datasetId");
  if (!answerLog) throw new Refusal("CONFLICT", "The answer log's import has not succeeded.");
  return answerLog;
}

/** Callers share the result, and must not change it. */
export async function loadLog({ files }: Lab, dataset: Dataset): Promise<AnswerLog> {
  const { file } = summaryOf(dataset);
  return logs.get(file, () => readStoredLog(files.stream(file)));
}

/** The students' outside names, in the log's order. For leads only. */
export async function loadNames({ files }: Lab, dataset: Dataset): Promise<string[]> {
  return readJsonLines<string>(files, summaryOf(dataset).names);
}
