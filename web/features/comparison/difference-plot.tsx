import { Title } from "@mantine/core";
import type { ReactNode } from "react";
import { groupBy } from "../../../core/collections.ts";
import { type ShownContrast, scaleOf } from "../../../core/comparison/contrast-wording.ts";
import { differencePlot } from "../../../core/plots/difference-plot.ts";
import { Figure } from "../../shared/plot/figure.tsx";

/** A forest plot for each metric, each on its own scale. */
export function DifferencePlots({
  contrasts,
  rowName,
}: {
  contrasts: ShownContrast[];
  rowName: (contrast: ShownContrast) => string;
}): ReactNode {
  return [...groupBy(contrasts, ({ metric }) => metric)].map(([metric, ofMetric]) => (
    <div key={metric}>
      <Title order={3}>{scaleOf(ofMetric[0]).name}</Title>
      <Figure
        label={`Paired differences in ${metric}. The table of tests gives the numbers.`}
        options={(width) => differencePlot(ofMetric, rowName, width)}
      />
    </div>
  ));
}
