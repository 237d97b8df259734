import { groupBy } from "../../core/collections.ts";
import { formatEnum } from "../../core/format.ts";
import { seriesColor } from "../../core/plots/series.ts";
import type { Provenance } from "../../core/provenance.ts";
import type { Chart } from "../../core/reports/report.ts";
import type { Curve } from "../jobs/curves.ts";

const MOST_POINTS = 500;

/** A chart for each metric, with a line for each job. `names` says what to call the jobs, by id. */
export function curveCharts(curves: Curve[], names: Map<string, string>, provenance: Provenance): Chart[] {
  const jobIds = [...names.keys()];
  return [...groupBy(curves, ({ name }) => name)].map(([metric, ofMetric]) => {
    const stride = Math.ceil(Math.max(...ofMetric.map(({ steps }) => steps.length)) / MOST_POINTS);
    const points = ofMetric.flatMap(({ jobId, steps, values }) => {
      const line = { series: names.get(jobId) ?? "", color: seriesColor(jobIds.indexOf(jobId)) };
      const isKept = (index: number): boolean => (steps.length - 1 - index) % stride === 0;
      return steps.flatMap((step, index) => (isKept(index) ? [{ ...line, step, value: values[index] }] : []));
    });
    return {
      title: metric === "KL" ? metric : formatEnum(metric),
      caption: stride > 1 ? `By step, with one point in ${stride}.` : "By step.",
      provenance: [provenance],
      plotted: { kind: "curves", points },
    };
  });
}
