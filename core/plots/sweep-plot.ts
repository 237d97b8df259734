import * as Plot from "@observablehq/plot";
import { describePoint } from "../experiments/grid.ts";
import type { CellResult } from "../experiments/sweep-results.ts";
import { describeInterval, formatDifference, formatShare } from "../format.ts";
import type { Estimate } from "../statistics/estimate.ts";
import { seriesColor } from "./series.ts";

/** Positive values that span this ratio get a log axis. */
const LOG_RATIO = 20;
const SERIES_GAP = 7;
const MAX_SPREAD = 36;

type Result = Pick<CellResult, "simulator" | "isReference" | "estimate" | "difference"> & {
  settings: Record<string, unknown>;
};
type Position = string | number;

export interface PlottedSweep {
  results: Result[];
  /** What runs along the x axis. Without one, the simulators do. */
  setting: string | undefined;
  label: string;
  /** Paired differences from the reference in place of means. The spread between students has dropped out of those. */
  isDifference: boolean;
}

interface Dot {
  series: string;
  x: Position;
  estimate: Estimate;
  tip: string;
}

function seriesOf({ simulator, settings }: Result, setting = ""): string {
  const { [setting]: _, ...others } = settings;
  return [simulator, describePoint(others)].filter(Boolean).join(", ");
}

function positionOf({ simulator, settings }: Result, setting?: string): Position {
  const value = setting ? settings[setting] : simulator;
  return typeof value === "number" ? value : String(value);
}

function differenceOf({ isReference, estimate, difference }: Result): Estimate | null {
  return isReference && estimate ? { mean: 0, low: null, high: null, n: estimate.n } : difference;
}

function scaleOf(values: Position[]): Plot.ScaleOptions {
  const numbers = values.filter((value) => typeof value === "number");
  if (numbers.length < Math.max(values.length, 2)) return { type: "point", domain: values };
  const [min, max] = [Math.min(...numbers), Math.max(...numbers)];
  return {
    type: min > 0 && max / min >= LOG_RATIO ? "log" : "linear",
    domain: [min, max],
    ticks: numbers,
    tickFormat: (value: number) => value.toLocaleString("en", { maximumSignificantDigits: 6 }),
    inset: MAX_SPREAD,
  };
}

/** Each series is shifted a little, so that no interval hides another. */
function seriesMarks(dots: Dot[], colors: Map<string, string>, joinsDots: boolean): Plot.Markish[] {
  const gap = Math.min(SERIES_GAP, MAX_SPREAD / colors.size);
  return [...colors].map(([name, color], index) => {
    const own = dots.filter(({ series }) => series === name);
    const dx = (index - (colors.size - 1) / 2) * gap;
    const place = { x: "x", y: ({ estimate }: Dot) => estimate.mean, dx };
    const ends = { y1: ({ estimate }: Dot) => estimate.low, y2: ({ estimate }: Dot) => estimate.high };
    return [
      joinsDots ? Plot.line(own, { ...place, sort: "x", stroke: color, strokeOpacity: 0.6 }) : null,
      Plot.ruleX(own, { x: "x", dx, ...ends, stroke: color, strokeWidth: 1.5, marker: "tick" }),
      Plot.dot(own, { ...place, r: 4.5, fill: color, stroke: "var(--plot-background)", title: "tip", tip: true }),
    ];
  });
}

/** Colours by name. A series is a simulator at one value of each setting that is not on the axis. */
export function sweepLegend({ results, setting }: PlottedSweep): Map<string, string> {
  const names = new Set(results.map((result) => seriesOf(result, setting)));
  return new Map([...names].map((name, index) => [name, seriesColor(index)]));
}

export function sweepPlot(sweep: PlottedSweep): Plot.PlotOptions {
  const { results, setting, label, isDifference } = sweep;
  const format = isDifference ? formatDifference : formatShare;
  const dots = results.flatMap((result): Dot[] => {
    const estimate = isDifference ? differenceOf(result) : result.estimate;
    if (!estimate) return [];
    const lines = [result.simulator, describePoint(result.settings), format(estimate.mean)];
    const tip = [...lines, describeInterval(estimate, format)].filter(Boolean).join("\n");
    return [{ series: seriesOf(result, setting), x: positionOf(result, setting), estimate, tip }];
  });
  const scale = scaleOf([...new Set(results.map((result) => positionOf(result, setting)))]);
  return {
    height: 300,
    marginLeft: 52,
    marginTop: 28,
    marginBottom: 40,
    x: { ...scale, label: setting ? `${setting}${scale.type === "log" ? " (log scale)" : ""}` : null },
    y: { label, grid: true, nice: true, ticks: 6 },
    marks: [
      isDifference ? Plot.ruleY([0], { strokeOpacity: 0.5 }) : null,
      seriesMarks(dots, sweepLegend(sweep), scale.type !== "point"),
    ],
  };
}
