import { DIFFERENCE_KEY, TEST_METHOD } from "../../core/comparison/contrast-wording.ts";
import { seriesColor } from "../../core/plots/series.ts";
import { contrastCharts, contrastTable } from "../../core/reports/contrast-parts.ts";
import type { Chart, Report } from "../../core/reports/report.ts";
import type { Comparison } from "../comparison/comparison.ts";
import { distinctNames } from "../comparison/comparison-service.ts";
import type { EvaluationRun } from "../evaluations/evaluation-run.ts";
import { Experiment } from "../experiments/experiment.ts";
import type { Loaders } from "../graphql/loaders.ts";
import { Simulator } from "../simulators/simulator.ts";
import {
  fidelityTable,
  guidanceTable,
  MEANS,
  modeTable,
  type NamedRun,
  paperTable,
  provenanceOf,
  scoreTable,
} from "./run-tables.ts";

export const UNFINISHED = "Some runs are outstanding, so these figures and the adjusted p-values can still change.";

export async function familyNotes(loaders: Loaders, runs: EvaluationRun[]): Promise<string[]> {
  const simulators = await Promise.all(runs.map(({ simulatorId }) => loaders.byId(Simulator, simulatorId)));
  const compact = new Set(simulators.flatMap((simulator) => (simulator?.family === "COMPACT" ? simulator.name : [])));
  return compact.size > 0 ? [`Compact networks, and not the paper's language models: ${[...compact].join(", ")}.`] : [];
}

/** Where runs of several experiments meet, a name alone does not tell which is which. */
async function originNotes(loaders: Loaders, runs: EvaluationRun[], names: string[]): Promise<string[]> {
  if (runs.every(({ experimentId }) => experimentId === runs[0].experimentId)) return [];
  const experiments = await Promise.all(runs.map(({ experimentId }) => loaders.byId(Experiment, experimentId)));
  return experiments.map((experiment, index) => `${names[index]} is from “${experiment?.name}”.`);
}

function metricCharts(runs: NamedRun[]): Chart[] {
  const systems = runs.flatMap(({ name, metrics }, index) =>
    metrics?.fidelity
      ? [{ name, color: seriesColor(index), fidelity: metrics.fidelity, responsiveness: metrics.responsiveness }]
      : [],
  );
  if (systems.length === 0) return [];
  const about = {
    title: "Fidelity and responsiveness",
    caption: `${MEANS}.`,
    provenance: provenanceOf(runs).provenance,
  };
  return [{ ...about, plotted: { kind: "metrics", systems } }];
}

export async function comparisonReport(loaders: Loaders, title: string, comparison: Comparison): Promise<Report> {
  const { systems, unpaired, contrasts, controls, protocol, complete } = comparison;
  const names = distinctNames(systems);
  const runs = systems.map(({ provenance, metrics }, index) => ({ name: names[index], provenance, metrics }));
  const { provenance } = provenanceOf(runs);
  const checker = systems.at(0)?.checker;
  const method = `${MEANS}, scored under ${protocol}.${checker ? ` Errors were found by ${checker}.` : ""}`;
  const apart = { key: "not-comparable", title: "Not comparable", method: `${MEANS}. They are in no test.` };
  return {
    title,
    paragraphs: [comparison.verdict],
    notes: [...(complete ? [] : [UNFINISHED]), ...comparison.notes, ...(await originNotes(loaders, systems, names))],
    charts: [...metricCharts(runs), ...contrastCharts(contrasts, DIFFERENCE_KEY, provenance)],
    tables: [
      scoreTable(runs, { key: "simulators", title: "Simulators", method }, await familyNotes(loaders, systems)),
      contrastTable(contrasts, { key: "tests", title: "Tests", method: TEST_METHOD, provenance }),
      fidelityTable(runs),
      guidanceTable(runs),
      modeTable(runs),
      contrastTable(controls, {
        key: "controls",
        title: `Does ${names[0]} read the guidance?`,
        method: TEST_METHOD,
        provenance: provenance.slice(0, 1),
      }),
      scoreTable(
        unpaired.map(({ run }) => run),
        apart,
        unpaired.map(({ run, reason }) => `${run.name}: ${reason}`),
      ),
      // Alone, it could pass for a result.
      ...(runs.length > 0 ? [paperTable(comparison.published)] : []),
    ],
  };
}
