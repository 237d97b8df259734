import { Badge, Group, NativeSelect, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { TEST_METHOD } from "../../../core/comparison/contrast-wording.ts";
import { describePoint } from "../../../core/experiments/grid.ts";
import { SWEEP_METRIC_NAMES, SWEEP_METRICS, type SweepMetric } from "../../../core/experiments/sweep-results.ts";
import { Mean } from "../../shared/display/estimate.tsx";
import { formatDecimal, formatDifference, formatPValue, formatShare } from "../../shared/display/format.ts";
import { Described } from "../../shared/table/columns.tsx";
import { type Column, DataTable } from "../../shared/table/data-table.tsx";
import type { QuerySource } from "../../shared/table/query-link.tsx";
import { updateUrl, useUrlChoice } from "../../shared/url-state.ts";
import { FiguresSection } from "../comparison/figures-section.tsx";
import type { Sweep, SweepResult } from "./sweep.ts";
import { SweepPlots } from "./sweep-plot.tsx";

const PROVISIONAL = "A point has no mean until all its seeds have finished, and adjusted p-values can rise until then.";

function Finding({ result: { isReference, difference, significant } }: { result: SweepResult }): ReactNode {
  if (isReference) return <Badge color="gray">Reference</Badge>;
  if (!difference) return "–";
  if (difference.low === 0 && difference.high === 0) return <Badge color="gray">The same</Badge>;
  if (!significant) return <Badge color="gray">Could be noise</Badge>;
  return difference.mean > 0 ? <Badge color="teal">Higher</Badge> : <Badge color="red">Lower</Badge>;
}

const CONTRAST_COLUMNS: Column<SweepResult>[] = [
  { header: "Difference", numeric: true, cell: ({ difference }) => <Mean of={difference} format={formatDifference} /> },
  { header: "Adjusted p", numeric: true, cell: ({ adjustedPValue }) => formatPValue(adjustedPValue) },
  { header: "Finding", numeric: true, cell: (result) => <Finding result={result} /> },
];

function columnsOf({ variedSettings }: Sweep, metric: string): Column<SweepResult>[] {
  return [
    { header: "Simulator", cell: ({ simulator }) => simulator },
    ...variedSettings.map((setting) => ({
      header: setting,
      numeric: true,
      cell: ({ settings }: SweepResult) => String(settings[setting]),
    })),
    {
      header: metric,
      numeric: true,
      cell: ({ estimate, seeds, finishedSeeds }) =>
        finishedSeeds < seeds ? `${finishedSeeds} of ${seeds} seeds` : <Mean of={estimate} />,
    },
    {
      header: "SD between seeds",
      numeric: true,
      cell: ({ seedDeviation, seedMeans }) =>
        seedDeviation === null ? null : (
          <Described description={seedMeans.map(formatShare).join(", ")}>{formatDecimal(seedDeviation, 4)}</Described>
        ),
    },
    ...(variedSettings.length > 0 ? CONTRAST_COLUMNS : []),
  ];
}

interface ResultsViewProps {
  sweep: Sweep;
  metric: SweepMetric;
  source: QuerySource;
}

export function ResultsView({ sweep, metric, source }: ResultsViewProps): ReactNode {
  const { results, variedSettings, caveats } = sweep;
  const setting = useUrlChoice("setting", variedSettings) ?? variedSettings.at(0);
  const { label } = SWEEP_METRICS[metric];
  const metrics = SWEEP_METRIC_NAMES.filter((name) => name === metric || sweep.metrics.includes(name));
  const isComplete = results.every(({ seeds, finishedSeeds }) => finishedSeeds === seeds);
  return (
    <FiguresSection
      title="Results"
      description="Means over students, each averaged over the seeds. The 95% intervals leave out the spread between seeds."
      provenance={sweep.dataset.provenance}
      caveats={isComplete ? caveats : [...caveats, PROVISIONAL]}
      source={source}
      download={{ subject: "sweep", ids: [sweep.id], table: metric }}
    >
      <Group gap="sm">
        <NativeSelect
          size="xs"
          label="Metric"
          data={metrics.map((value) => ({ value, label: SWEEP_METRICS[value].label }))}
          value={metric}
          onChange={(event) => updateUrl({ metric: event.currentTarget.value })}
        />
        {variedSettings.length > 1 && (
          <NativeSelect
            size="xs"
            label="Against"
            data={variedSettings}
            value={setting}
            onChange={(event) => updateUrl({ setting: event.currentTarget.value })}
          />
        )}
      </Group>
      {results.some(({ estimate }) => estimate) && <SweepPlots results={results} setting={setting} metric={label} />}
      <DataTable
        label="Results"
        columns={columnsOf(sweep, label)}
        rows={results}
        rowKey={({ simulator, settings }) => `${simulator} ${describePoint(settings)}`}
      />
      {variedSettings.length > 0 && (
        <Text size="xs" c="dimmed">
          {TEST_METHOD}
        </Text>
      )}
    </FiguresSection>
  );
}
