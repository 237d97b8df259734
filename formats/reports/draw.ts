import { type PlotOptions, plot } from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { nameOf } from "../../core/comparison/contrast-wording.ts";
import { curvePlot } from "../../core/plots/curve-plot.ts";
import { differencePlot } from "../../core/plots/difference-plot.ts";
import { metricPlot } from "../../core/plots/metric-plot.ts";
import { sweepLegend, sweepPlot } from "../../core/plots/sweep-plot.ts";
import type { Plotted } from "../../core/reports/report.ts";

const WIDTH = 720;

function optionsOf(plotted: Plotted): PlotOptions {
  if (plotted.kind === "metrics") return metricPlot(plotted.systems, WIDTH);
  if (plotted.kind === "sweep") return sweepPlot(plotted.sweep);
  return plotted.kind === "curves" ? curvePlot(plotted.points) : differencePlot(plotted.contrasts, nameOf, WIDTH);
}

/** Colours by name. */
export function legendOf(plotted: Plotted): Map<string, string> {
  if (plotted.kind === "metrics") return new Map(plotted.systems.map(({ name, color }) => [name, color]));
  if (plotted.kind === "sweep") return sweepLegend(plotted.sweep);
  return new Map(plotted.kind === "curves" ? plotted.points.map(({ series, color }) => [series, color]) : []);
}

/** The same plot that the web app draws, as SVG markup. */
export function draw(plotted: Plotted): string {
  const { document } = parseHTML("<!doctype html><html><body></body></html>");
  return plot({ document, width: WIDTH, ...optionsOf(plotted) }).outerHTML;
}
