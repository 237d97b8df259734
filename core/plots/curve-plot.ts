import * as Plot from "@observablehq/plot";

export interface CurvePoint {
  series: string;
  color: string;
  step: number;
  value: number;
}

export const MOST_DOTS = 40;

export const BY_STEP: Plot.PlotOptions = {
  height: 200,
  marginLeft: 52,
  marginBottom: 36,
  x: { label: "Step", ticks: 5, tickFormat: (step: number) => (Number.isInteger(step) ? String(step) : "") },
  y: { label: null, grid: true, nice: true, ticks: 5, tickFormat: ".4~g" },
};

/** A line for each series. */
export function curvePlot(points: CurvePoint[]): Plot.PlotOptions {
  const place = { x: "step", y: "value" };
  const title = ({ series, step, value }: CurvePoint): string => `${series}\nStep ${step}: ${value.toPrecision(3)}`;
  return {
    ...BY_STEP,
    color: { type: "identity" },
    marks: [
      Plot.line(points, { ...place, z: "series", stroke: "color" }),
      points.length <= MOST_DOTS ? Plot.dot(points, { ...place, r: 2.5, fill: "color" }) : null,
      Plot.tip(points, Plot.pointer({ ...place, title, fontSize: 12 })),
    ],
  };
}
