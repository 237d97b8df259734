import { Group } from "@mantine/core";
import type { ReactNode } from "react";
import { metricPlot, type PlottedSystem } from "../../../core/plots/metric-plot.ts";
import { Figure } from "../../shared/plot/figure.tsx";
import { SeriesLabel } from "../../shared/plot/series.tsx";

export function MetricPlot({ systems }: { systems: PlottedSystem[] }): ReactNode {
  return (
    <>
      <Figure
        label="Each simulator's means with their intervals. The table of simulators gives the numbers."
        options={(width) => metricPlot(systems, width)}
      />
      <Group gap="md" style={{ rowGap: 4 }} justify="center" fz="xs">
        {systems.map(({ name, color }) => (
          <SeriesLabel key={name} color={color}>
            {name}
          </SeriesLabel>
        ))}
      </Group>
    </>
  );
}
