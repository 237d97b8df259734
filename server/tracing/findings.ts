/** What a tracing's figures mean, in plain words. */
import { groupBy, listed } from "../../core/collections.ts";
import { sentenceOn } from "../../core/comparison/verdict.ts";
import type { TraceResult } from "../../core/jobs/tracing.ts";
import { needsTimes, type TracingModel, type TracingSettings } from "../../core/tracing/settings.ts";
import type { Dataset } from "../datasets/dataset.ts";
import type { TracingContrast } from "./tracing-comparison.ts";
import type { TracingRun } from "./tracing-run.ts";

/** What a log with one row for each of a question's skills can fake. */
const SUSPICIOUS_AUC = 0.9;

type Log = Pick<Dataset, "answerLog" | "report">;
type Run = Pick<TracingRun, "id" | "name" | "metrics">;
type Fold = { runId: string; result: Pick<TraceResult, "epoch" | "droppedRepeats"> | null };

const count = (value: number): string => value.toLocaleString("en-US");

export function whySkipped(model: TracingModel, { answerLog }: Log): string | null {
  return needsTimes(model) && answerLog?.timeless
    ? `${model} is left out, as it needs real times. ${answerLog.timeless}`
    : null;
}

export function verdictOn(systems: Run[], contrasts: TracingContrast[]): string {
  if (systems.length === 0) return "No model has been tested on every fold.";
  if (systems.length === 1) return `Only ${systems[0].name} has been tested, so there is nothing to compare.`;
  const onAuc = contrasts.filter(({ metric }) => metric === "auc");
  return [...groupBy(onAuc, ({ system }) => system).values()].map((own) => sentenceOn("AUC", own)).join(" ");
}

function protocolNotes({ protocol }: TracingSettings, { answerLog }: Log, folds: Fold[]): string[] {
  const dropped = folds.find(({ result }) => result)?.result?.droppedRepeats;
  if (protocol !== "paper" || !answerLog || dropped === undefined) return [];
  return [
    `The paper's protocol dropped ${count(dropped)} of ${count(answerLog.answers)} answers as repeats, which are the practice that forgetting acts on.`,
    "The paper's protocol chooses the epoch on the students whom it reports, which flatters every model that trains by epochs.",
  ];
}

function scoreNotes({ epochs }: TracingSettings, runs: Run[], folds: Fold[]): string[] {
  const scored = runs.flatMap(({ id, name, metrics }) => {
    const wasCutShort = folds.some(({ runId, result }) => runId === id && result?.epoch === epochs);
    return metrics ? [{ name, auc: metrics.auc.mean, wasCutShort }] : [];
  });
  const floor = scored.find(({ name }) => name === "item-mean")?.auc ?? 0;
  const note = (applies: (run: (typeof scored)[number]) => boolean, words: (models: string) => string): string[] => {
    const models = scored.filter(applies).map(({ name }) => name);
    return models.length > 0 ? [words(listed(models))] : [];
  };
  return [
    ...note(
      ({ auc }) => auc > SUSPICIOUS_AUC,
      (models) =>
        `An AUC above ${SUSPICIOUS_AUC} (${models}) suggests leakage. Look for one answer that stands in several rows, such as one for each skill or step.`,
    ),
    ...note(
      ({ auc, wasCutShort }) => auc < floor && !wasCutShort,
      (models) =>
        `A model whose AUC is below item-mean's (${models}) has overfitted, as happens when each item has few answers.`,
    ),
    ...note(
      ({ wasCutShort }) => wasCutShort,
      (models) => `In some folds the last epoch was the best (${models}), so more than ${epochs} may score higher.`,
    ),
  ];
}

export function notesOn(settings: TracingSettings, log: Log, runs: Run[], folds: Fold[]): string[] {
  return [
    ...runs.flatMap(({ name }) => whySkipped(name, log) ?? []),
    ...protocolNotes(settings, log, folds),
    ...scoreNotes(settings, runs, folds),
    ...(log.report?.notes ?? []),
  ];
}
