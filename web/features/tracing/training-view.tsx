import { useQuery } from "@apollo/client/react";
import { SimpleGrid, Skeleton, Title } from "@mantine/core";
import * as Plot from "@observablehq/plot";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { Problem } from "../../shared/display/problem.tsx";
import { Figure } from "../../shared/plot/figure.tsx";
import { FiguresSection } from "../comparison/figures-section.tsx";
import { ModelLegend } from "./model-legend.tsx";
import { modelColor, type Tracing } from "./tracing.ts";

const CURVES = graphql(`
  query TracingCurves($id: ID!) {
    tracing(id: $id) {
      id
      runs {
        id name
        folds { id number result { auc accuracy loss epoch parameters } job { id curves { name steps values } } }
      }
    }
  }
`);

type Run = NonNullable<ResultOf<typeof CURVES>["tracing"]>["runs"][number];

interface Point {
  curve: string;
  model: string;
  fold: string;
  epoch: number;
  value: number;
  isKept: boolean;
}

const PANELS = {
  "validation AUC": "Validation AUC",
  "validation loss": "Validation loss",
  "training loss": "Training loss",
};
const POLL_INTERVAL_MS = 2000;

function pointsOf({ name: model, folds }: Run): Point[] {
  return folds.flatMap(({ number, result, job }) =>
    job.curves.flatMap(({ name: curve, steps, values }) =>
      steps.map((epoch, index) => ({
        curve,
        model,
        fold: `${model}, fold ${number}`,
        epoch,
        value: values[index],
        isKept: epoch === result?.epoch,
      })),
    ),
  );
}

function curveOptions(points: Point[]): Plot.PlotOptions {
  const place = { x: "epoch", y: "value" };
  const color = ({ model }: Point): string => modelColor(model);
  const title = ({ fold, epoch, value }: Point): string => `${fold}\nEpoch ${epoch}: ${value.toFixed(4)}`;
  return {
    height: 300,
    marginLeft: 44,
    marginBottom: 36,
    x: {
      label: "Epoch",
      inset: 6,
      ticks: 6,
      tickFormat: (epoch: number) => (Number.isInteger(epoch) ? `${epoch}` : ""),
      tickSize: 0,
    },
    y: { label: null, grid: true, nice: true, ticks: 6, tickSize: 0 },
    color: { type: "identity" },
    marks: [
      Plot.line(points, { ...place, z: "fold", stroke: color, strokeOpacity: 0.7, marker: points.at(-1)?.epoch === 1 }),
      Plot.dot(points, { ...place, filter: "isKept", r: 4.5, fill: color, stroke: "var(--plot-background)" }),
      Plot.tip(points, Plot.pointer({ ...place, title, fontSize: 12 })),
    ],
  };
}

export function TrainingView({ tracing: { id, status, provenance, settings } }: { tracing: Tracing }): ReactNode {
  const variables = { id };
  const { data, error } = useQuery(CURVES, { variables, pollInterval: status === "RUNNING" ? POLL_INTERVAL_MS : 0 });
  if (!data?.tracing) return error ? <Problem message={error.message} /> : <Skeleton h={240} data-loading />;
  const points = data.tracing.runs.flatMap(pointsOf);
  const students =
    settings.protocol === "paper" ? "the very students whom it reports" : "students held out of its training folds";
  return (
    <FiguresSection
      title="By epoch"
      description={`A line for each model and fold. Its dot is the epoch that was kept: the one with the least loss on ${students}.`}
      provenance={provenance}
      source={{ query: CURVES, variables }}
    >
      {points.length === 0 ? (
        <EmptyState title="No curves">
          They appear when a model that trains by epochs has finished its first.
        </EmptyState>
      ) : (
        <>
          <ModelLegend models={[...new Set(points.map(({ model }) => model))]} />
          <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg">
            {Object.entries(PANELS).map(([name, title], index) => (
              <div key={name} style={{ gridColumn: index === 0 ? "1 / -1" : undefined }}>
                <Title order={3}>{title}</Title>
                <Figure
                  label={`${title} by epoch, for each model and fold`}
                  options={() => curveOptions(points.filter(({ curve }) => curve === name))}
                />
              </div>
            ))}
          </SimpleGrid>
        </>
      )}
    </FiguresSection>
  );
}
