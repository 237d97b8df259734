import { Group, SimpleGrid, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { groupBy } from "../../../core/collections.ts";
import { curvePlot } from "../../../core/plots/curve-plot.ts";
import { Figure } from "../../shared/plot/figure.tsx";
import { SeriesLabel } from "../../shared/plot/series.tsx";

export interface Line {
  /** Lines with the same title share a plot. */
  title: string;
  series: string;
  color: string;
  steps: number[];
  values: (number | string)[];
}

export function OverlaidCurves({ lines }: { lines: Line[] }): ReactNode {
  const plots = [...groupBy(lines, ({ title }) => title)];
  const legend = new Map(lines.map(({ series, color }) => [series, color]));
  // Plot breaks a line at NaN, and an infinity should break it too.
  const drawable = (value: number): number => (Number.isFinite(value) ? value : Number.NaN);
  const pointsOf = ({ series, color, steps, values }: Line): Parameters<typeof curvePlot>[0] =>
    steps.map((step, index) => ({ series, color, step, value: drawable(Number(values[index])) }));
  return (
    <>
      <Group fz="sm">
        {[...legend].map(([series, color]) => (
          <SeriesLabel key={series} color={color}>
            {series}
          </SeriesLabel>
        ))}
      </Group>
      <SimpleGrid cols={{ base: 1, sm: Math.min(plots.length, 2) }} spacing="lg">
        {plots.map(([title, own]) => (
          <div key={title}>
            <Title order={3}>{title}</Title>
            <Figure
              label={`${title} by step, for ${own.map(({ series }) => series).join(" and ")}`}
              options={() => curvePlot(own.flatMap(pointsOf))}
            />
          </div>
        ))}
      </SimpleGrid>
    </>
  );
}
