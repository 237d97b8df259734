import { holm, SIGNIFICANCE_LEVEL } from "../../core/statistics/holm.ts";
import type { TracingMetric } from "../../core/tracing/summary.ts";
import { PUBLISHED_TRACING, PUBLISHED_TRACING_SOURCE } from "../../seeds/published-tracing.ts";
import { Dataset } from "../datasets/dataset.ts";
import { found, Refusal } from "../graphql/errors.ts";
import type { Loaders } from "../graphql/loaders.ts";
import { notesOn, verdictOn } from "./findings.ts";
import type { Tracing } from "./tracing.ts";
import type { TracingComparison, TracingContrast } from "./tracing-comparison.ts";
import { type PairedDifference, TracingFold, TracingRun } from "./tracing-run.ts";

const METRICS: TracingMetric[] = ["auc", "accuracy", "loss"];

type Pair = [system: TracingRun, baseline: TracingRun];

function differenceOf([system, baseline]: Pair, metric: TracingMetric): PairedDifference {
  const stored = system.differences[baseline.name];
  if (stored) return stored[metric];
  const { mean, low, high, ...test } = found(baseline.differences[system.name], "contrast")[metric];
  return { ...test, mean: -mean, low: -high, high: -low };
}

/** What forgetting adds is the paper's question, so it is asked whatever the reference. */
function pairsOf([reference, ...others]: TracingRun[]): Pair[] {
  const pairs = others.map((other): Pair => [reference, other]);
  const [timed, plain] = ["sakt-mi", "sakt"].map((model) => others.find(({ name }) => name === model));
  return timed && plain ? [...pairs, [timed, plain]] : pairs;
}

function contrastsOf(systems: TracingRun[]): TracingContrast[] {
  const tested = METRICS.flatMap((metric) =>
    pairsOf(systems).map((pair) => {
      const { p, ...difference } = differenceOf(pair, metric);
      return { metric, system: pair[0].name, baseline: pair[1].name, difference, pValue: p };
    }),
  );
  const adjusted = holm(tested.map(({ pValue }) => pValue));
  return tested.map((contrast, index) => ({
    ...contrast,
    adjustedPValue: adjusted[index],
    significant: adjusted[index] <= SIGNIFICANCE_LEVEL,
  }));
}

export async function compareTracing(
  loaders: Loaders,
  tracing: Tracing,
  reference?: string | null,
): Promise<TracingComparison> {
  const dataset = found(await loaders.byId(Dataset, tracing.datasetId), "dataset");
  const runs = await loaders.allBy(TracingRun, "tracingId", tracing.id);
  const succeeded = runs.filter(({ metrics }) => metrics);
  if (reference && !succeeded.some(({ name }) => name === reference)) {
    throw new Refusal("BAD_USER_INPUT", "No run of this model has succeeded in this tracing.", "reference");
  }
  const systems = succeeded.toSorted((one, other) => Number(other.name === reference) - Number(one.name === reference));
  const folds = await Promise.all(runs.map(({ id }) => loaders.allBy(TracingFold, "runId", id)));
  const contrasts = contrastsOf(systems);
  return {
    provenance: dataset.provenance,
    complete: runs.every(({ status }) => status === "SUCCEEDED" || status === "SKIPPED"),
    reference: systems.at(0)?.name ?? null,
    systems,
    contrasts,
    verdict: verdictOn(systems, contrasts),
    notes: notesOn(tracing.settings, dataset, runs, folds.flat()),
    published: { provenance: "PUBLISHED", source: PUBLISHED_TRACING_SOURCE, rows: PUBLISHED_TRACING },
  };
}
