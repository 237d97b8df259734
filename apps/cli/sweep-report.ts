import { type CellResult, SWEEP_METRICS, type SweepMetric } from "../../core/experiments/sweep-results.ts";
import { formatPValue } from "../../core/format.ts";
import type { Client } from "./client.ts";
import { ESTIMATE, withInterval } from "./comparison-report.ts";
import { table } from "./output.ts";

const SWEEP =
  "name variedSettings seeds metrics caveats dataset { id provenance } experiments { id } jobs { isReused }";
const RESULTS = `query ($id: ID!, $metric: String) { sweep(id: $id) { results(metric: $metric) {
  simulator settings isReference seeds finishedSeeds estimate ${ESTIMATE} seedMeans seedDeviation
  difference ${ESTIMATE} pValue adjustedPValue significant
} } }`;

interface Sweep {
  name: string;
  variedSettings: string[];
  seeds: number[];
  metrics: SweepMetric[];
  caveats: string[];
  dataset: { id: string; provenance: string };
  experiments: { id: string }[];
  jobs: { isReused: boolean }[];
}

interface SweepReport extends Pick<Sweep, "name" | "variedSettings" | "seeds" | "caveats"> {
  sweepId: string;
  datasetId: string;
  experimentIds: string[];
  provenance: string;
  reusedJobs: number;
  results: Partial<Record<SweepMetric, CellResult[]>>;
}

export async function readSweep(client: Client, id: string): Promise<SweepReport> {
  const { metrics, dataset, experiments, jobs, ...sweep } = await client.read<Sweep>("sweep", id, SWEEP);
  const results: SweepReport["results"] = {};
  for (const metric of metrics) {
    results[metric] = (await client.query<{ sweep: { results: CellResult[] } }>(RESULTS, { id, metric })).sweep.results;
  }
  return {
    sweepId: id,
    datasetId: dataset.id,
    experimentIds: experiments.map((experiment) => experiment.id),
    ...sweep,
    provenance: dataset.provenance.toLowerCase(),
    reusedJobs: jobs.filter(({ isReused }) => isReused).length,
    results,
  };
}

function metricTable(metric: SweepMetric, variedSettings: string[], results: CellResult[]): string {
  const contrast = ({ isReference, difference, adjustedPValue }: CellResult): string[] =>
    difference && adjustedPValue !== null
      ? [withInterval(difference), formatPValue(adjustedPValue)]
      : [isReference ? "reference" : "", ""];
  const varies = variedSettings.length > 0;
  return table(
    ["Simulator", ...variedSettings, SWEEP_METRICS[metric].label, "Students", "Seed SD"].concat(
      varies ? ["Difference", "Holm p"] : [],
    ),
    results.map((result) => [
      result.simulator,
      ...variedSettings.map((setting) => String(result.settings[setting])),
      result.finishedSeeds < result.seeds
        ? `${result.finishedSeeds} of ${result.seeds} seeds`
        : withInterval(result.estimate),
      result.estimate?.n ?? "",
      result.seedDeviation?.toFixed(4) ?? "",
      ...(varies ? contrast(result) : []),
    ]),
  );
}

export function sweepText(report: SweepReport, metrics: SweepMetric[]): string {
  const { name, sweepId, provenance, seeds, variedSettings, results, reusedJobs } = report;
  return [
    `${name} (${sweepId}), measured on ${provenance === "synthetic" ? "synthetic" : "real"} records.`,
    `Means over students, with 95% intervals, after averaging each student over the seeds (${seeds.join(", ")}).`,
    ...metrics.map((metric) =>
      results[metric]
        ? metricTable(metric, variedSettings, results[metric])
        : `${SWEEP_METRICS[metric].label} has not been measured.`,
    ),
    `Jobs that reused an earlier result: ${reusedJobs}.`,
    ...report.caveats,
  ].join("\n");
}
