import { Group, SimpleGrid } from "@mantine/core";
import type { ReactNode } from "react";
import { sweepLegend, sweepPlot } from "../../../core/plots/sweep-plot.ts";
import { Figure } from "../../shared/plot/figure.tsx";
import { SeriesLabel } from "../../shared/plot/series.tsx";
import type { SweepResult } from "./sweep.ts";

interface SweepPlotsProps {
  results: SweepResult[];
  setting: string | undefined;
  metric: string;
}

/** The means, and beside them the paired differences. */
export function SweepPlots({ results, setting, metric }: SweepPlotsProps): ReactNode {
  const means = { results, setting, label: metric, isDifference: false };
  const differences = { results, setting, label: "Difference from the reference", isDifference: true };
  const plots = results.some(({ difference }) => difference) ? [means, differences] : [means];
  return (
    <>
      <SimpleGrid cols={{ base: 1, md: plots.length }} spacing="lg">
        {plots.map((plotted) => (
          <Figure
            key={plotted.label}
            label={`${plotted.label} by ${setting ?? "simulator"}, with intervals. The table gives the numbers.`}
            options={() => sweepPlot(plotted)}
          />
        ))}
      </SimpleGrid>
      <Group gap="md" style={{ rowGap: 4 }} justify="center" fz="xs">
        {[...sweepLegend(means)].map(([name, color]) => (
          <SeriesLabel key={name} color={color}>
            {name}
          </SeriesLabel>
        ))}
      </Group>
    </>
  );
}
