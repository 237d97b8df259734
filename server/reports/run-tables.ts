/** Tables of evaluation runs' scores. */
import { GUIDANCE_CONDITIONS, GUIDANCE_METHOD } from "../../core/comparison/guidance-conditions.ts";
import { FIDELITY_PARTS, PART_NAMES } from "../../core/fidelity-parts.ts";
import { formatDecimal, formatEnum } from "../../core/format.ts";
import { PROVENANCES } from "../../core/provenance.ts";
import { type ColumnOf, columnsOf, figure, type Table } from "../../core/reports/table.ts";
import type { PublishedTable } from "../comparison/published-table.ts";
import type { EvaluationRun } from "../evaluations/evaluation-run.ts";
import type { Estimate } from "../graphql/estimate.ts";

export const MEANS = "Means over n students, with 95% intervals";

/** A run under the name that its comparison gives it. */
export type NamedRun = Pick<EvaluationRun, "name" | "provenance" | "metrics">;
type Metrics = NonNullable<NamedRun["metrics"]>;
type Part = [label: string, read: (metrics: Metrics) => Estimate | null | undefined];
type About = Pick<Table, "key" | "title" | "method">;

/** A table that mixes provenances says which run has which. */
export function provenanceOf(runs: NamedRun[]): Pick<Table, "provenance" | "notes"> {
  const provenance = [...new Set(runs.map((run) => run.provenance))];
  const labels = runs.map((run) => `${run.name}: ${PROVENANCES[run.provenance].label}.`);
  return { provenance, notes: provenance.length > 1 ? [labels.join(" ")] : [] };
}

export function scoreTable(runs: NamedRun[], about: About, remarks: string[]): Table {
  const { provenance, notes } = provenanceOf(runs);
  const columns = columnsOf(runs, [
    ["Simulator", ({ name }) => name],
    ["Fidelity", ({ metrics }) => figure(metrics?.fidelity)],
    ["Responsiveness", ({ metrics }) => figure(metrics?.responsiveness)],
  ]);
  return { ...about, provenance, notes: [...notes, ...remarks], columns };
}

/** A column for each run, and a row for each part that any of them has. */
function breakdownTable(runs: NamedRun[], about: About, header: string, parts: Part[]): Table {
  const measured = parts.filter(([, read]) => runs.some(({ metrics }) => metrics && read(metrics)));
  const scores = runs.map(
    ({ name, metrics }): ColumnOf<Part> => [name, ([, read]) => figure(metrics && read(metrics))],
  );
  return { ...about, ...provenanceOf(runs), columns: columnsOf(measured, [[header, ([label]) => label], ...scores]) };
}

export function fidelityTable(runs: NamedRun[]): Table {
  const method = `${MEANS}. Top 3 is the share of the student's answers among the three likeliest. A log-likelihood nearer to 0 is better.`;
  const parts = PART_NAMES.map(
    (name): Part => [
      FIDELITY_PARTS[name].label,
      ({ breakdown }) => breakdown.find(({ part }) => part === name)?.fidelity,
    ],
  );
  return breakdownTable(runs, { key: "fidelity", title: "Fidelity in detail", method }, "Figure", [
    ["Top 3", ({ topThree }) => topThree],
    ["Log-likelihood", ({ logLikelihood }) => logLikelihood],
    ...parts,
  ]);
}

export function guidanceTable(runs: NamedRun[]): Table {
  const about = { key: "guidance", title: "Responsiveness and its controls", method: GUIDANCE_METHOD };
  const parts = GUIDANCE_CONDITIONS.map(({ key, label }): Part => [label, (metrics) => metrics[key]]);
  return breakdownTable(runs, about, "Condition", parts);
}

export function modeTable(runs: NamedRun[]): Table {
  const about = { key: "modes", title: "Responsiveness by guidance mode", method: GUIDANCE_METHOD };
  const keys = new Set(runs.flatMap(({ metrics }) => metrics?.modes.map(({ mode }) => mode) ?? []));
  const parts = [...keys].map(
    (key): Part => [formatEnum(key), ({ modes }) => modes.find(({ mode }) => mode === key)?.responsiveness],
  );
  return breakdownTable(runs, about, "Mode", parts);
}

export function paperTable({ provenance, source, rows }: PublishedTable): Table {
  const asPublished = (value: number): string => formatDecimal(value, 4);
  return {
    key: "paper",
    title: "The paper",
    method: "Other students and other models, so for orientation only.",
    provenance: [provenance],
    notes: [source],
    columns: columnsOf(rows, [
      ["System", ({ system }) => system],
      ["Fidelity", ({ fidelity }) => figure(fidelity, asPublished)],
      ["Responsiveness", ({ responsiveness }) => figure(responsiveness, asPublished)],
    ]),
  };
}
