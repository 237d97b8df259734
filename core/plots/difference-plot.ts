import * as Plot from "@observablehq/plot";
import { type ShownContrast, scaleOf } from "../comparison/contrast-wording.ts";
import { seriesColor } from "./series.ts";

const ROW_HEIGHT = 34;
const AXIS_HEIGHT = 30;
const CHARACTER_WIDTH = 7;

/** A forest plot of contrasts that share a scale. */
export function differencePlot(
  contrasts: ShownContrast[],
  rowName: (contrast: ShownContrast) => string,
  width: number,
): Plot.PlotOptions {
  const color = seriesColor(0);
  const { format } = scaleOf(contrasts[0]);
  const means = contrasts.map((contrast) => ({
    ...contrast.difference,
    row: rowName(contrast),
    significant: contrast.significant,
  }));
  const students = contrasts.flatMap((contrast) =>
    (contrast.perStudent ?? []).map(({ student, difference }) => ({
      row: rowName(contrast),
      difference,
      title: student && `${student.pseudonym}: ${format(difference)}`,
    })),
  );
  const rows = means.map(({ row }) => row);
  // Plot draws an axis of one value as if every interval filled it.
  const isFlat = means.every(({ mean, low }) => mean === 0 && !low);
  const marginLeft = Math.min(width * 0.4, Math.max(...rows.map((row) => row.length)) * CHARACTER_WIDTH + 12);
  return {
    height: rows.length * ROW_HEIGHT + AXIS_HEIGHT,
    marginTop: 4,
    marginLeft,
    marginRight: 60,
    x: {
      label: null,
      grid: true,
      nice: true,
      inset: 6,
      domain: isFlat ? [-1, 1] : undefined,
      tickFormat: contrasts[0].scale?.format,
      ticks: Math.max(2, (width - marginLeft) / 110),
    },
    y: { domain: rows },
    marks: [
      Plot.axisY({ label: null, tickSize: 0, lineWidth: (marginLeft - 8) / 12 + 1 }),
      Plot.ruleX([0], { strokeOpacity: 0.6 }),
      Plot.dot(students, {
        x: "difference",
        y: "row",
        r: 2.5,
        fill: "currentColor",
        fillOpacity: 0.3,
        dy: 9,
        title: "title",
        tip: true,
      }),
      Plot.ruleY(means, { x1: "low", x2: "high", y: "row", stroke: color, strokeWidth: 2 }),
      Plot.dot(means, {
        x: "mean",
        y: "row",
        r: 4.5,
        stroke: color,
        fill: (mean) => (mean.significant ? color : "var(--plot-background)"),
      }),
      Plot.text(means, {
        y: "row",
        text: ({ mean }) => format(mean),
        frameAnchor: "right",
        dx: 58,
        fontWeight: 600,
        fontVariant: "tabular-nums",
      }),
    ],
  };
}
