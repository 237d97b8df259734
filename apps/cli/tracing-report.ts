import { formatCount, formatPValue } from "../../core/format.ts";
import type { TracingSettings } from "../../core/tracing/settings.ts";
import type { Interval, Summary } from "../../core/tracing/summary.ts";
import { table } from "./output.ts";

const MEAN = "{ mean sd low high n }";

export const TRACING_FIELDS = `settings runs { name status folds { job { phase } } } comparison {
  provenance reference verdict notes
  systems {
    name
    metrics { auc ${MEAN} accuracy ${MEAN} loss ${MEAN} answers calibration { predicted observed answers } }
    folds { number onnxPath result { auc accuracy loss epoch parameters } }
  }
  contrasts { metric system baseline difference { mean low high n } pValue adjustedPValue significant }
  published { provenance source rows { dataset model auc sd } }
}`;

export interface TracingReport {
  settings: TracingSettings;
  runs: { name: string; status: string; folds: { job: { phase: string | null } }[] }[];
  comparison: {
    provenance: string;
    verdict: string;
    notes: string[];
    systems: { name: string; metrics: Summary; folds: { result: object }[] }[];
    contrasts: { metric: string; system: string; baseline: string; difference: Interval; adjustedPValue: number }[];
    published: { provenance: string; rows: { dataset: string; model: string; auc: number; sd: number }[] };
  };
}

export function tracingDocument({ settings, runs, comparison }: TracingReport): object {
  const { published } = comparison;
  const provenance = comparison.provenance.toLowerCase();
  return {
    settings,
    ...comparison,
    provenance,
    systems: comparison.systems.map(({ name, metrics: { auc, accuracy, loss, ...others }, folds }) => ({
      name,
      provenance,
      metrics: { auc, accuracy, loss },
      ...others,
      folds: folds.map(({ result, ...fold }) => ({ ...fold, ...result })),
    })),
    skipped: runs.flatMap(({ name, status, folds }) =>
      status === "SKIPPED" ? { name, reason: folds[0].job.phase } : [],
    ),
    published: { ...published, provenance: published.provenance.toLowerCase() },
  };
}

// The paper's gains are in the third and fourth decimal.
const interval = ({ low, high }: Interval): string => `[${low.toFixed(4)}, ${high.toFixed(4)}]`;
const withSpread = (mean: number, sd: number): string => `${mean.toFixed(4)} ± ${sd.toFixed(4)}`;

export function tracingText({ settings, comparison }: TracingReport): string {
  const { provenance, systems, contrasts, published, verdict, notes } = comparison;
  const { answers, auc } = systems[0].metrics;
  const data = `${formatCount(answers)} answers of ${formatCount(auc.n)} ${provenance === "SYNTHETIC" ? "synthetic" : "real"} students`;
  const differences = table(
    ["Paired difference", "Metric", "Mean", "Holm p"],
    contrasts.map(({ system, baseline, metric, difference, adjustedPValue }) => [
      `${system} - ${baseline}`,
      metric,
      `${difference.mean.toFixed(4)} ${interval(difference)}`,
      formatPValue(adjustedPValue),
    ]),
  );
  return [
    `Measured on ${data} under the ${settings.protocol} protocol. Mean ± SD over ${settings.folds} folds, with 95% intervals over students.`,
    table(
      ["Model", "AUC", "Its interval", "Accuracy", "Loss"],
      systems.map(({ name, metrics: { auc, accuracy, loss } }) => [
        name,
        withSpread(auc.mean, auc.sd),
        interval(auc),
        withSpread(accuracy.mean, accuracy.sd),
        withSpread(loss.mean, loss.sd),
      ]),
    ),
    ...(contrasts.length > 0 ? [differences] : []),
    "Published in the SAKT-MI paper, on other students, so for orientation only:",
    table(
      ["Data set", "Model", "Published AUC"],
      published.rows.map(({ dataset, model, auc, sd }) => [dataset, model, withSpread(auc, sd)]),
    ),
    verdict,
    ...notes,
  ].join("\n");
}
