import { SimpleGrid, Title } from "@mantine/core";
import * as Plot from "@observablehq/plot";
import type { ReactNode } from "react";
import { describeInterval } from "../../../core/format.ts";
import { countOf, formatShare } from "../../shared/display/format.ts";
import { Figure } from "../../shared/plot/figure.tsx";
import { ModelLabel } from "./model-legend.tsx";
import type { System } from "./results.ts";
import { modelColor } from "./tracing.ts";

const ROW_HEIGHT = 48;
const TIP = { lineWidth: 40, fontSize: 12 };

function aucOptions(systems: System[], width: number): Plot.PlotOptions {
  const means = systems.flatMap(({ name, metrics }) =>
    metrics ? [{ ...metrics.auc, name, color: modelColor(name), title: describeInterval(metrics.auc) }] : [],
  );
  const folds = systems.flatMap(({ name, folds }) =>
    folds.map(({ result }) => ({ name, auc: result?.auc, color: modelColor(name) })),
  );
  return {
    height: 44 + systems.length * ROW_HEIGHT,
    marginTop: 4,
    marginLeft: 80,
    marginRight: 52,
    marginBottom: 40,
    x: { label: "AUC", grid: true, nice: true, inset: 8, ticks: width / 110 },
    y: { domain: means.map(({ name }) => name) },
    color: { type: "identity" },
    marks: [
      Plot.axisY({ label: null, tickSize: 0 }),
      Plot.dot(folds, { x: "auc", y: "name", r: 2.5, dy: 11, fill: "color", fillOpacity: 0.5 }),
      Plot.ruleY(means, { x1: "low", x2: "high", y: "name", stroke: "color", strokeWidth: 2 }),
      Plot.dot(means, {
        x: "mean",
        y: "name",
        r: 5.5,
        fill: "color",
        stroke: "var(--plot-background)",
        title: "title",
        tip: TIP,
      }),
      Plot.text(means, {
        y: "name",
        text: ({ mean }) => formatShare(mean),
        frameAnchor: "right",
        dx: 50,
        fontWeight: 600,
        fontVariant: "tabular-nums",
      }),
    ],
  };
}

export function AucPlot({ systems }: { systems: System[] }): ReactNode {
  return (
    <Figure
      label="Each model's AUC with its interval. The table of models gives the numbers."
      options={(width) => aucOptions(systems, width)}
    />
  );
}

function calibrationOptions({ name, metrics }: System, width: number): Plot.PlotOptions {
  const bins = metrics?.calibration ?? [];
  const color = modelColor(name);
  const share = { domain: [0, 1], grid: true, ticks: [0, 0.5, 1], tickFormat: ".0%", tickSize: 0 };
  const place = { x: "predicted", y: "observed" };
  return {
    height: Math.min(width, 300) + 10,
    marginTop: 26,
    marginRight: 18,
    marginBottom: 36,
    x: { ...share, label: "Predicted" },
    y: { ...share, label: "Right" },
    r: { range: [2, 6.5] },
    marks: [
      Plot.link([0], { x1: 0, y1: 0, x2: 1, y2: 1, strokeOpacity: 0.5, strokeDasharray: "4 4" }),
      Plot.line(bins, { ...place, stroke: color }),
      Plot.dot(bins, {
        ...place,
        r: "answers",
        fill: color,
        stroke: "var(--plot-background)",
        title: ({ predicted, observed, answers }) =>
          `Predicted ${formatShare(predicted)}, right ${formatShare(observed)}\n${countOf(answers, "answer")}`,
        tip: TIP,
      }),
    ],
  };
}

export function CalibrationPlots({ systems }: { systems: System[] }): ReactNode {
  return (
    <SimpleGrid cols={{ base: 1, xs: 2, md: 3, lg: Math.max(3, systems.length) }}>
      {systems.map((system) => (
        <div key={system.id}>
          <Title order={3}>
            <ModelLabel model={system.name} />
          </Title>
          <Figure
            label={`The share of right answers against the chance that ${system.name} predicted`}
            options={(width) => calibrationOptions(system, width)}
          />
        </div>
      ))}
    </SimpleGrid>
  );
}
