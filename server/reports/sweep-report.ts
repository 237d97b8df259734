import { TEST_METHOD } from "../../core/comparison/contrast-wording.ts";
import { describePoint, referenceOf } from "../../core/experiments/grid.ts";
import { type CellResult, SWEEP_METRICS } from "../../core/experiments/sweep-results.ts";
import { formatDifference, formatPValue } from "../../core/format.ts";
import type { Chart, Report } from "../../core/reports/report.ts";
import { type Cell, type ColumnOf, columnsOf, figure } from "../../core/reports/table.ts";
import { aboutTheData } from "../comparison/comparison-service.ts";
import { Dataset } from "../datasets/dataset.ts";
import { EvaluationRun } from "../evaluations/evaluation-run.ts";
import { Experiment } from "../experiments/experiment.ts";
import type { Context } from "../graphql/context.ts";
import { found } from "../graphql/errors.ts";
import type { Sweep } from "../sweeps/sweep.ts";
import { measuredMetrics, resultsOf } from "../sweeps/sweep-results.ts";
import { familyNotes, UNFINISHED } from "./comparison-report.ts";
import { MEANS } from "./run-tables.ts";

const settingCell = (value: unknown): Cell => (typeof value === "number" ? figure(value, String) : String(value));

export async function sweepReport(context: Context, sweep: Sweep): Promise<Report> {
  const { loaders } = context;
  const dataset = found(await loaders.byId(Dataset, sweep.datasetId), "dataset");
  const experiments = await loaders.allBy(Experiment, "sweepId", sweep.id);
  const runs = (
    await Promise.all(experiments.map(({ id }) => loaders.allBy(EvaluationRun, "experimentId", id)))
  ).flat();
  const reference = referenceOf(sweep.axes);
  const varied = Object.keys(reference).map(
    (setting): ColumnOf<CellResult> => [setting, ({ settings }) => settingCell(settings[setting])],
  );
  const tests: ColumnOf<CellResult>[] = [
    ["Difference", ({ difference }) => figure(difference, formatDifference)],
    ["p", ({ pValue }) => figure(pValue, formatPValue)],
    ["Adjusted p", ({ adjustedPValue }) => figure(adjustedPValue, formatPValue)],
  ];
  const isVaried = varied.length > 0;
  const metrics = await measuredMetrics(context, sweep);
  const measured = await Promise.all(
    metrics.map(async (metric) => ({
      metric,
      ...SWEEP_METRICS[metric],
      results: await resultsOf(context, sweep, metric),
    })),
  );
  const method = `${MEANS}. Each student's scores are first averaged over the seeds (${sweep.seeds.join(", ")}).`;
  const provenance = [dataset.provenance];
  const [setting] = Object.keys(reference);
  const charts = measured.map(
    ({ label, results }): Chart => ({
      title: `${label} by ${setting ?? "simulator"}`,
      caption: method,
      provenance,
      plotted: { kind: "sweep", sweep: { results, setting, label, isDifference: false } },
    }),
  );
  const tables = measured.map(({ metric, label, results }) => ({
    key: metric,
    title: label,
    method,
    provenance,
    notes: isVaried ? [`Differences are from the same simulator at ${describePoint(reference)}. ${TEST_METHOD}`] : [],
    columns: columnsOf(results, [
      ["Simulator", ({ simulator }) => simulator],
      ...varied,
      [label, ({ estimate }) => figure(estimate)],
      ["SD over seeds", ({ seedDeviation }) => figure(seedDeviation)],
      ...(isVaried ? tests : []),
    ]),
  }));
  const notes = [
    ...(sweep.status === "SUCCEEDED" ? [] : [UNFINISHED]),
    ...new Set(aboutTheData(dataset, runs).notes),
    ...(await familyNotes(loaders, runs)),
  ];
  return { title: sweep.name, paragraphs: [sweep.question].filter(Boolean), notes, charts, tables };
}
