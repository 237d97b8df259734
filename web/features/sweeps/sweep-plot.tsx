import { Group, SimpleGrid } from "@mantine/core";
import * as Plot from "@observablehq/plot";
import type { ReactNode } from "react";
import { describePoint } from "../../../core/experiments/grid.ts";
import { describeInterval } from "../../../core/format.ts";
import type { Estimate } from "../../shared/display/estimate.tsx";
import { formatDifference, formatShare } from "../../shared/display/format.ts";
import { Figure } from "../../shared/plot/figure.tsx";
import { SeriesLabel, seriesColor } from "../../shared/plot/series.tsx";
import type { SweepResult } from "./sweep.ts";

/** Positive values that span this ratio get a log axis. */
const LOG_RATIO = 20;
const SERIES_GAP = 7;
const MAX_SPREAD = 36;

type Position = string | number;

interface Dot {
  series: string;
  x: Position;
  estimate: Estimate;
  tip: string;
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
function seriesMarks(dots: Dot[], names: string[], joinsDots: boolean): Plot.Markish[] {
  const gap = Math.min(SERIES_GAP, MAX_SPREAD / names.length);
  return names.map((name, index) => {
    const own = dots.filter(({ series }) => series === name);
    const [color, dx] = [seriesColor(index), (index - (names.length - 1) / 2) * gap];
    const place = { x: "x", y: ({ estimate }: Dot) => estimate.mean, dx };
    const ends = { y1: ({ estimate }: Dot) => estimate.low, y2: ({ estimate }: Dot) => estimate.high };
    return [
      joinsDots ? Plot.line(own, { ...place, sort: "x", stroke: color, strokeOpacity: 0.6 }) : null,
      Plot.ruleX(own, { x: "x", dx, ...ends, stroke: color, strokeWidth: 1.5, marker: "tick" }),
      Plot.dot(own, { ...place, r: 4.5, fill: color, stroke: "var(--plot-background)", title: "tip", tip: true }),
    ];
  });
}

interface SweepPlotsProps {
  results: SweepResult[];
  /** What runs along the x axis. Without one, the simulators do. */
  setting: string | undefined;
  metric: string;
}

/** The means, and beside them the paired differences, from which the spread between students has dropped out. */
export function SweepPlots({ results, setting, metric }: SweepPlotsProps): ReactNode {
  function positionOf({ settings, simulator }: SweepResult): Position {
    const value = setting ? settings[setting] : simulator;
    return typeof value === "number" ? value : String(value);
  }
  function seriesOf({ simulator, settings: { [setting ?? ""]: _, ...others } }: SweepResult): string {
    return [simulator, describePoint(others)].filter(Boolean).join(", ");
  }
  const names = [...new Set(results.map(seriesOf))];
  const scale = scaleOf([...new Set(results.map(positionOf))]);
  const x = { ...scale, label: setting ? `${setting}${scale.type === "log" ? " (log scale)" : ""}` : null };

  function figure(
    label: string,
    estimateOf: (result: SweepResult) => Estimate | null,
    isDifference = false,
  ): ReactNode {
    const format = isDifference ? formatDifference : formatShare;
    const dots = results.flatMap((result): Dot[] => {
      const estimate = estimateOf(result);
      if (!estimate) return [];
      const lines = [result.simulator, describePoint(result.settings), format(estimate.mean)];
      const tip = [...lines, describeInterval(estimate, format)].filter(Boolean).join("\n");
      return [{ series: seriesOf(result), x: positionOf(result), estimate, tip }];
    });
    return (
      <Figure
        label={`${label} by ${setting ?? "simulator"}, with intervals. The table gives the numbers.`}
        options={() => ({
          height: 300,
          marginLeft: 52,
          marginTop: 28,
          marginBottom: 40,
          x,
          y: { label, grid: true, nice: true, ticks: 6 },
          marks: [
            isDifference ? Plot.ruleY([0], { strokeOpacity: 0.5 }) : null,
            seriesMarks(dots, names, scale.type !== "point"),
          ],
        })}
      />
    );
  }

  const hasDifferences = results.some(({ difference }) => difference);
  const differenceOf = ({ isReference, estimate, difference }: SweepResult): Estimate | null =>
    isReference && estimate ? { mean: 0, low: null, high: null, n: estimate.n } : difference;
  return (
    <>
      <SimpleGrid cols={{ base: 1, md: hasDifferences ? 2 : 1 }} spacing="lg">
        {figure(metric, ({ estimate }) => estimate)}
        {hasDifferences && figure("Difference from the reference", differenceOf, true)}
      </SimpleGrid>
      <Group gap="md" style={{ rowGap: 4 }} justify="center" fz="xs">
        {names.map((name, index) => (
          <SeriesLabel key={name} color={seriesColor(index)}>
            {name}
          </SeriesLabel>
        ))}
      </Group>
    </>
  );
}
