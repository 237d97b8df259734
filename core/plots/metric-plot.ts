import * as Plot from "@observablehq/plot";
import { describeInterval, formatShare } from "../format.ts";
import type { Estimate } from "../statistics/estimate.ts";

export interface PlottedSystem {
  name: string;
  color: string;
  fidelity: Estimate;
  responsiveness: Estimate | null;
}

function tooltipOf({ name, fidelity, responsiveness }: PlottedSystem): string {
  const lines = Object.entries({ Fidelity: fidelity, Responsiveness: responsiveness }).flatMap(([metric, estimate]) =>
    estimate ? [`${metric} ${formatShare(estimate.mean)} (${describeInterval(estimate)})`] : [],
  );
  return [name, ...lines].join("\n");
}

export function metricPlot(systems: PlottedSystem[], width: number): Plot.PlotOptions {
  // The first system is drawn last, so that no baseline hides it.
  const drawn = systems.toReversed();
  // Without guided records there is one metric, and each system gets a row.
  const isPlane = systems.some(({ responsiveness }) => responsiveness);
  const x = ({ fidelity }: PlottedSystem): number => fidelity.mean;
  const y = ({ name, responsiveness }: PlottedSystem): number | string | undefined =>
    isPlane ? responsiveness?.mean : name;
  // Plot draws an axis of one value as if every interval filled it.
  const isFlat =
    new Set(systems.flatMap(({ responsiveness: of }) => (of ? [of.mean, of.low ?? of.mean] : []))).size === 1;
  const stroke = { stroke: "color", strokeWidth: 1.5, marker: "tick" } as const;
  return {
    height: isPlane ? 320 : 60 + systems.length * 34,
    marginLeft: isPlane ? 40 : 130,
    marginTop: isPlane ? 28 : 8,
    marginBottom: 40,
    x: { label: "Fidelity", grid: true, nice: true, inset: 12, ticks: width / 90 },
    y: isPlane
      ? { label: "Responsiveness", grid: true, nice: true, inset: 8, ticks: 6, domain: isFlat ? [0, 1] : undefined }
      : { domain: systems.map(({ name }) => name) },
    color: { type: "identity" },
    marks: [
      isPlane ? null : Plot.axisY({ label: null, tickSize: 0, lineWidth: 10 }),
      Plot.ruleY(drawn, { y, x1: ({ fidelity }) => fidelity.low, x2: ({ fidelity }) => fidelity.high, ...stroke }),
      isPlane
        ? Plot.ruleX(drawn, {
            x,
            y1: (system) => system.responsiveness?.low,
            y2: (system) => system.responsiveness?.high,
            ...stroke,
          })
        : null,
      Plot.dot(drawn, {
        x,
        y,
        r: 5.5,
        fill: "color",
        stroke: "var(--plot-background)",
        title: tooltipOf,
        tip: { lineWidth: 40, fontSize: 12 },
      }),
    ],
  };
}
