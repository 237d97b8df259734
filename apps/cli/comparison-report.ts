import type { RunSummary } from "../../core/comparison/run-summary.ts";
import { FIDELITY_PARTS, PART_NAMES } from "../../core/fidelity-parts.ts";
import { formatPValue } from "../../core/format.ts";
import type { Estimate } from "../../core/statistics/estimate.ts";
import { table } from "./output.ts";

export const ESTIMATE = "{ mean low high n }";
const CONTRAST = `{ metric system baseline difference ${ESTIMATE} pValue adjustedPValue significant }`;

export const COMPARISON_FIELDS = `
  provenance protocol verdict notes contrasts ${CONTRAST} controls ${CONTRAST}
  systems { name provenance checker caveat simulator { family } metrics {
    fidelity ${ESTIMATE} responsiveness ${ESTIMATE} answerStated ${ESTIMATE} answerWithheld ${ESTIMATE}
    noGuidance ${ESTIMATE} shuffledGuidance ${ESTIMATE} modes { mode records responsiveness ${ESTIMATE} }
    topThree ${ESTIMATE} logLikelihood ${ESTIMATE} breakdown { part records fidelity ${ESTIMATE} }
  } }`;

export interface Contrast {
  metric: string;
  system: string;
  baseline: string;
  difference: Estimate;
  adjustedPValue: number;
}

export interface Comparison {
  provenance: string;
  protocol: string;
  verdict: string;
  notes: string[];
  contrasts: Contrast[];
  controls: Contrast[];
  systems: {
    name: string;
    provenance: string;
    checker: string | null;
    caveat: string | null;
    simulator: { family: string };
    metrics: RunSummary;
  }[];
}

/** A metric that could not be measured is left out, and never given as zero. */
export function comparisonDocument(comparison: Comparison): { systems: object[]; provenance: string } {
  const systems = comparison.systems.map(
    ({ simulator, provenance, metrics: { modes, breakdown, ...metrics }, ...run }) => ({
      ...run,
      family: simulator.family.toLowerCase(),
      provenance: provenance.toLowerCase(),
      metrics: Object.fromEntries(Object.entries(metrics).filter(([, estimate]) => estimate !== null)),
      modes,
      breakdown,
    }),
  );
  return { ...comparison, provenance: comparison.provenance.toLowerCase(), systems };
}

export function withInterval(estimate: Estimate | null): string {
  if (!estimate) return "not measured";
  const { mean, low, high } = estimate;
  return low === null || high === null ? mean.toFixed(3) : `${mean.toFixed(3)} [${low.toFixed(3)}, ${high.toFixed(3)}]`;
}

export function contrastTable(contrasts: Contrast[]): string {
  return table(
    ["Paired difference", "Metric", "Mean", "Holm p"],
    contrasts.map(({ system, baseline, metric, difference, adjustedPValue }) => [
      `${system} - ${baseline}`,
      metric,
      withInterval(difference),
      formatPValue(adjustedPValue),
    ]),
  );
}

/** None where no system has any of these figures. */
function detailTables(systems: Comparison["systems"]): string[] {
  const figures: [string, (metrics: RunSummary) => Estimate | null][] = [
    ["Top 3", ({ topThree }) => topThree],
    ["Log-likelihood", ({ logLikelihood }) => logLikelihood],
    ...PART_NAMES.map((name): (typeof figures)[number] => [
      FIDELITY_PARTS[name].label,
      ({ breakdown }) => breakdown.find(({ part }) => part === name)?.fidelity ?? null,
    ]),
  ];
  const rows = figures
    .filter(([, of]) => systems.some(({ metrics }) => of(metrics)))
    .map(([label, of]) => [label, ...systems.map(({ metrics }) => withInterval(of(metrics)))]);
  return rows.length > 0 ? [table(["Fidelity in detail", ...systems.map(({ name }) => name)], rows)] : [];
}

function guidanceTable({ name, metrics }: Comparison["systems"][number]): string {
  const rows: [string, Estimate | null][] = [
    ...metrics.modes.map(({ mode, responsiveness }): [string, Estimate | null] => [mode, responsiveness]),
    ["answer stated", metrics.answerStated],
    ["answer withheld", metrics.answerWithheld],
    ["control: no guidance", metrics.noGuidance],
    ["control: shuffled guidance", metrics.shuffledGuidance],
  ];
  return table(
    ["Guidance", `Responsiveness of ${name}`],
    rows.map(([label, estimate]) => [label, withInterval(estimate)]),
  );
}

export function comparisonText({
  provenance,
  protocol,
  systems,
  contrasts,
  controls,
  verdict,
  notes,
}: Comparison): string {
  const [reference] = systems;
  const data = provenance === "SYNTHETIC" ? "synthetic" : "real";
  return [
    `Measured on ${data} records under ${protocol}${reference.checker ? ` with ${reference.checker}` : ""}. Means over students, with 95% intervals.`,
    table(
      ["System", "Kind", "Fidelity", "Responsiveness", "Students"],
      systems.map(({ name, simulator, caveat, metrics }) => [
        caveat ? `${name} (see the notes)` : name,
        simulator.family.toLowerCase().replace("_", " "),
        withInterval(metrics.fidelity),
        withInterval(metrics.responsiveness),
        metrics.fidelity?.n ?? 0,
      ]),
    ),
    ...detailTables(systems),
    ...(reference.metrics.responsiveness ? [guidanceTable(reference)] : []),
    contrastTable([...contrasts, ...controls]),
    verdict,
    ...notes,
  ].join("\n");
}
