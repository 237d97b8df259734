import { useQuery } from "@apollo/client/react";
import { Group, SegmentedControl } from "@mantine/core";
import * as Plot from "@observablehq/plot";
import type { ReactNode } from "react";
import { groupBy } from "../../../core/collections.ts";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { formatShare, formatTime } from "../../shared/display/format.ts";
import { Link } from "../../shared/display/link.tsx";
import { Problem } from "../../shared/display/problem.tsx";
import { Figure } from "../../shared/plot/figure.tsx";
import { SeriesLabel, seriesColor } from "../../shared/plot/series.tsx";
import { routes } from "../../shared/routes.ts";
import { DataTable } from "../../shared/table/data-table.tsx";
import { updateUrl, useUrlChoice } from "../../shared/url-state.ts";
import { FiguresSection } from "../comparison/figures-section.tsx";

const HISTORY = graphql(`
  query ScoreHistory($id: ID!) {
    student(id: $id) {
      id
      versions {
        id
        results {
          id fidelity responsiveness
          run { id name protocol provenance experiment { id name protocol createdAt sweep { id } dataset { id version } } }
        }
      }
    }
  }
`);

type Result = NonNullable<ResultOf<typeof HISTORY>["student"]>["versions"][number]["results"][number];

const METRICS = { fidelity: "Fidelity", responsiveness: "Responsiveness" };
type Metric = keyof typeof METRICS;
const EXPERIMENTS_SHOWN = 20;
const OTHER_TESTS =
  "Each version tests on the student's latest records, so scores of different versions rest on different ones.";

/** One experiment's results. */
interface Round {
  number: number;
  experiment: Result["run"]["experiment"];
  results: Result[];
}

function roundsOf(results: Result[]): Round[] {
  const own = results.filter(({ run }) => run.protocol === run.experiment.protocol && !run.experiment.sweep);
  return [...groupBy(own, ({ run }) => run.experiment.id).values()]
    .map((each) => ({ experiment: each[0].run.experiment, results: each }))
    .sort((one, other) => one.experiment.createdAt.localeCompare(other.experiment.createdAt))
    .map((round, index) => ({ ...round, number: index + 1 }))
    .slice(-EXPERIMENTS_SHOWN);
}

function plotOptions(rounds: Round[], metric: Metric, colorOf: (name: string) => string): Plot.PlotOptions {
  const points = rounds.flatMap(({ number, experiment, results }) =>
    results.flatMap(({ run: { name }, [metric]: score }) =>
      score === null
        ? []
        : { number, score, name, color: colorOf(name), title: `${name} in ${experiment.name}: ${formatShare(score)}` },
    ),
  );
  const channels = { x: "number", y: "score", z: "name" };
  // The first simulator is drawn last, so that no baseline hides it.
  const drawn = points.toReversed();
  return {
    height: 240,
    marginBottom: 40,
    x: { type: "point", label: "Experiment", domain: rounds.map(({ number }) => number) },
    y: { label: METRICS[metric], grid: true, zero: true, nice: true, ticks: 5 },
    color: { type: "identity" },
    marks: [
      Plot.line(drawn, { ...channels, stroke: "color", strokeWidth: 1.5 }),
      Plot.dot(drawn, { ...channels, fill: "color", r: 4.5, title: "title", tip: true }),
    ],
  };
}

/** Draws nothing until the student has been scored. */
export function ScoreHistory({ studentId }: { studentId: string }): ReactNode {
  const variables = { id: studentId };
  const { data, error } = useQuery(HISTORY, { variables });
  const metric = useUrlChoice("metric", Object.keys(METRICS) as Metric[]) ?? "fidelity";
  const rounds = roundsOf(data?.student?.versions.flatMap(({ results }) => results) ?? []);
  if (rounds.length === 0) return <Problem message={error?.message} />;

  const runs = rounds.flatMap(({ results }) => results.map(({ run }) => run));
  const names = [...new Set(runs.map(({ name }) => name))].sort(
    (one, other) => Number(other === "studentsim") - Number(one === "studentsim"),
  );
  const colorOf = (name: string): string => seriesColor(names.indexOf(name));
  const isPlotted = rounds.length > 1;
  const varies = (read: (run: Result["run"]) => unknown): boolean => new Set(runs.map(read)).size > 1;
  const scoreIn = ({ results }: Round, name: string): string | null => {
    const score = results.findLast(({ run }) => run.name === name)?.[metric] ?? null;
    return score === null ? null : formatShare(score);
  };
  return (
    <FiguresSection
      title="Scores over time"
      description={`Each simulator on this student, in the latest ${EXPERIMENTS_SHOWN} experiments outside sweeps, on any version of the dataset. One student's scores are noisy: an experiment's comparison says which differences hold.`}
      provenance={[...new Set(runs.map(({ provenance }) => provenance))]}
      caveats={[
        ...(varies(({ experiment }) => experiment.dataset.id) ? [OTHER_TESTS] : []),
        ...(varies(({ protocol }) => protocol) ? ["These experiments were scored under different protocols."] : []),
      ]}
      source={{ query: HISTORY, variables }}
    >
      <Group justify="space-between" fz="xs">
        <SegmentedControl
          size="xs"
          aria-label="Metric"
          data={Object.entries(METRICS).map(([value, label]) => ({ value, label }))}
          value={metric}
          onChange={(chosen) => updateUrl({ metric: chosen })}
        />
        <Group gap="md">
          {isPlotted &&
            names.map((name) => (
              <SeriesLabel key={name} color={colorOf(name)}>
                {name}
              </SeriesLabel>
            ))}
        </Group>
      </Group>
      {isPlotted && (
        <Figure
          label={`${METRICS[metric]} by experiment. The table below gives the numbers.`}
          options={() => plotOptions(rounds, metric, colorOf)}
        />
      )}
      <DataTable
        label={`${METRICS[metric]} by experiment`}
        rows={rounds}
        rowKey={({ experiment }) => experiment.id}
        columns={[
          {
            header: "Experiment",
            cell: ({ number, experiment }) => (
              <Link href={routes.experiment(experiment.id)}>{`${number}. ${experiment.name}`}</Link>
            ),
          },
          { header: "Launched", cell: ({ experiment }) => formatTime(experiment.createdAt) },
          { header: "Version", numeric: true, cell: ({ experiment }) => experiment.dataset.version },
          ...names.map((name) => ({ header: name, numeric: true, cell: (round: Round) => scoreIn(round, name) })),
        ]}
      />
    </FiguresSection>
  );
}
