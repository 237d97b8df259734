import { PROVENANCES } from "../../core/provenance.ts";
import type { Domain } from "../../core/records.ts";
import type { Report } from "../../core/reports/report.ts";
import { type ColumnOf, columnsOf, figure } from "../../core/reports/table.ts";
import { aboutTheData } from "../comparison/comparison-service.ts";
import { type Overview, overviewOf } from "../comparison/overview.ts";
import { Dataset } from "../datasets/dataset.ts";
import type { EvaluationRun } from "../evaluations/evaluation-run.ts";
import type { Experiment } from "../experiments/experiment.ts";
import type { Context } from "../graphql/context.ts";
import { found } from "../graphql/errors.ts";
import type { Loaders } from "../graphql/loaders.ts";
import { familyNotes } from "./comparison-report.ts";
import { MEANS } from "./run-tables.ts";

type Row = Overview["rows"][number];

const DOMAIN_NAMES: Record<Domain, string> = { chess: "Chess", l2: "L2 writing", math: "Math" };

const describeScoring = ({ provenance, protocol, checker }: EvaluationRun): string =>
  [PROVENANCES[provenance].label, protocol, checker].filter(Boolean).join(", ");

/** What holds for an experiment's columns, and each run for which it does not. */
async function notesOn(
  loaders: Loaders,
  { name }: Experiment,
  dataset: Dataset,
  runs: EvaluationRun[],
): Promise<string[]> {
  if (runs.length === 0) return [`“${name}” has no results.`];
  const usual = describeScoring(runs[0]);
  const others = runs.filter((run) => describeScoring(run) !== usual);
  return [
    `from “${name}” (${usual}).`,
    ...others.map((run) => `${run.name} differs (${describeScoring(run)}).`),
    ...(await familyNotes(loaders, runs)),
    ...aboutTheData(dataset, runs).notes,
  ];
}

export async function overviewReport(context: Context, ids: string[]): Promise<Report> {
  const { loaders } = context;
  const { experiments, rows } = await overviewOf(context, ids.length > 0 ? ids : undefined);
  const datasets = await Promise.all(
    experiments.map(async ({ datasetId }) => found(await loaders.byId(Dataset, datasetId), "dataset")),
  );
  const isOnePerDomain = new Set(datasets.map(({ domain }) => domain)).size === datasets.length;
  const headings = datasets.map(({ domain }, index) => DOMAIN_NAMES[domain] + (isOnePerDomain ? "" : ` #${index + 1}`));
  const notes = await Promise.all(
    experiments.map(async (experiment, index) => {
      const own = await notesOn(
        loaders,
        experiment,
        datasets[index],
        rows.flatMap(({ runs }) => runs[index] ?? []),
      );
      return `${headings[index]}: ${own.join(" ")}`;
    }),
  );
  const scores = headings.flatMap((heading, index) =>
    (["fidelity", "responsiveness"] as const).map(
      (metric): ColumnOf<Row> => [`${heading} ${metric}`, ({ runs }) => figure(runs[index]?.metrics?.[metric])],
    ),
  );
  const table = {
    key: "simulators",
    title: "Simulators by domain",
    method: `${MEANS}.`,
    provenance: rows.flatMap(({ runs }) => runs.flatMap((run) => run?.provenance ?? [])),
    notes,
    columns: columnsOf(rows, [["Simulator", ({ simulator }) => simulator], ...scores]),
  };
  return { title: "Overview", paragraphs: [], notes: [], charts: [], tables: [table] };
}
