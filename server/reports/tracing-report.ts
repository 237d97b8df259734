import { formatCount } from "../../core/format.ts";
import { contrastCharts, contrastTable } from "../../core/reports/contrast-parts.ts";
import type { Report } from "../../core/reports/report.ts";
import { type ColumnOf, columnsOf, figure, type Table } from "../../core/reports/table.ts";
import { formatFine, METRICS, TRACING_TEST_METHOD, tracingContrasts } from "../../core/tracing/wording.ts";
import type { Loaders } from "../graphql/loaders.ts";
import { compareTracing } from "../tracing/comparison-service.ts";
import type { Tracing } from "../tracing/tracing.ts";
import type { TracingComparison } from "../tracing/tracing-comparison.ts";
import type { TracingRun } from "../tracing/tracing-run.ts";
import { UNFINISHED } from "./comparison-report.ts";

function modelTable({ settings }: Tracing, { systems, provenance }: TracingComparison): Table {
  const answers = formatCount(systems.at(0)?.metrics?.answers ?? 0);
  const scores = METRICS.flatMap(({ key, name }): ColumnOf<TracingRun>[] => [
    [name, ({ metrics }) => figure(metrics?.[key], formatFine)],
    [`${name} SD`, ({ metrics }) => figure(metrics?.[key].sd, formatFine)],
  ]);
  return {
    key: "models",
    title: "Models",
    method: `Mean and SD over ${settings.folds} folds, with the 95% interval over n held-out students, on ${answers} answers.`,
    provenance: [provenance],
    notes: [],
    columns: columnsOf(systems, [["Model", ({ name }) => name], ...scores]),
  };
}

export async function tracingReport(loaders: Loaders, tracing: Tracing, reference?: string): Promise<Report> {
  const comparison = await compareTracing(loaders, tracing, reference);
  const contrasts = tracingContrasts(comparison.contrasts);
  const provenance = [comparison.provenance];
  return {
    title: tracing.name,
    paragraphs: [comparison.verdict],
    notes: [...(comparison.complete ? [] : [UNFINISHED]), ...comparison.notes],
    charts: contrastCharts(contrasts, "With 95% intervals. A dot is filled if it can be told from noise.", provenance),
    tables: [
      modelTable(tracing, comparison),
      contrastTable(contrasts, { key: "tests", title: "Tests", method: TRACING_TEST_METHOD, provenance }),
    ],
  };
}
