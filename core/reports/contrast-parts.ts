import { groupBy } from "../collections.ts";
import { findingOf, nameOf, type ShownContrast, scaleOf, unequalInputs } from "../comparison/contrast-wording.ts";
import { formatPValue } from "../format.ts";
import type { Provenance } from "../provenance.ts";
import type { Chart } from "./report.ts";
import { columnsOf, figure, type Table } from "./table.ts";

export function contrastTable(contrasts: ShownContrast[], about: Omit<Table, "columns" | "notes">): Table {
  const unequal = contrasts.filter(unequalInputs).map((contrast) => `${nameOf(contrast)}: ${unequalInputs(contrast)}`);
  return {
    ...about,
    notes: [...new Set(unequal)],
    columns: columnsOf(contrasts, [
      ["Contrast", nameOf],
      ["Metric", (contrast) => scaleOf(contrast).name],
      ["Difference", (contrast) => figure(contrast.difference, scaleOf(contrast).format)],
      ["p", ({ pValue }) => figure(pValue, formatPValue)],
      ["Adjusted p", ({ adjustedPValue }) => figure(adjustedPValue, formatPValue)],
      ["Finding", findingOf],
    ]),
  };
}

/** One for each metric, as each has its own scale. */
export function contrastCharts(contrasts: ShownContrast[], caption: string, provenance: Provenance[]): Chart[] {
  return [...groupBy(contrasts, ({ metric }) => metric).values()].map((ofMetric) => ({
    title: `Paired differences: ${scaleOf(ofMetric[0]).name}`,
    caption,
    provenance,
    plotted: { kind: "differences", contrasts: ofMetric },
  }));
}
