import { Readable } from "node:stream";
import { traceFold } from "../../apps/runner/tracing/trace-job.ts";
import type { FoldScores } from "../../core/jobs/tracing.ts";
import type { AnswerLog, History } from "../../core/tracing/answer-log.ts";
import type { TracingModel, TracingSettings } from "../../core/tracing/settings.ts";
import { readLog } from "../../formats/answer-logs/read-log.ts";
import { MemoryContext } from "./memory-context.ts";

export async function logOf(csv: string): Promise<AnswerLog> {
  return (await readLog([{ name: "log.csv", open: () => Readable.from(Buffer.from(csv)) }])).log;
}

/** Every fold, one after another in this process. */
export async function crossValidate(
  log: AnswerLog,
  model: TracingModel,
  settings: TracingSettings,
): Promise<FoldScores[]> {
  const folds = [];
  for (let fold = 0; fold < settings.folds; fold++)
    folds.push((await traceFold(log, { model, fold, settings }, new MemoryContext())).scores);
  return folds;
}

/** As test/support/sakt.py takes them. */
export function plainWindows(
  { item, correct, days }: History,
  window: number,
  rowOf = (id: number): number => id,
): object[] {
  return Array.from({ length: Math.ceil((item.length - 1) / window) }, (_, index) => {
    const part = (column: History[keyof History]): number[] => [
      ...column.subarray(index * window, (index + 1) * window),
    ];
    return { item: part(item).map(rowOf), correct: part(correct), days: part(days) };
  });
}
