import { useQuery } from "@apollo/client/react";
import { Group, Pagination, SimpleGrid, Text, Title } from "@mantine/core";
import { useDidUpdate } from "@mantine/hooks";
import * as Plot from "@observablehq/plot";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { Caveat } from "../../shared/display/caveat.tsx";
import { Facts } from "../../shared/display/facts.tsx";
import { formatCount } from "../../shared/display/format.ts";
import { Problem } from "../../shared/display/problem.tsx";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { Figure } from "../../shared/plot/figure.tsx";
import { seriesColor } from "../../shared/plot/series.tsx";
import { useListState } from "../../shared/table/list-state.ts";
import { QueryLink } from "../../shared/table/query-link.tsx";
import { byInterest, formatValue, type RunState } from "./run-state.tsx";

const HISTORIES = graphql(`
  query TrackedHistories($runId: ID!, $metrics: [String!]!) {
    trackedHistories(runId: $runId, metrics: $metrics, maxPoints: 800) { metric isThinned steps values }
  }
`);

type History = ResultOf<typeof HISTORIES>["trackedHistories"][number];

const METRICS_PER_PAGE = 24;
const MOST_DOTS = 40;

function Curve({ history }: { history: History }): ReactNode {
  const points = history.steps.map((step, index) => ({ step, value: Number(history.values[index]) }));
  const odd = points.filter(({ value }) => !Number.isFinite(value));
  const firsts = [...new Set(odd.map(({ value }) => value))].map((kind) => {
    const first = odd.find(({ value }) => Object.is(value, kind));
    return `${kind} first at step ${formatCount(first?.step ?? 0)}`;
  });
  const latest = formatValue(points.at(-1)?.value);
  // Plot breaks a line at NaN, and an infinity should break it too.
  const position = { x: "step", y: points.map(({ value }) => (Number.isFinite(value) ? value : Number.NaN)) };
  return (
    <div>
      <Group justify="space-between" gap="xs" wrap="nowrap">
        <Title order={3} style={{ overflowWrap: "anywhere" }}>
          {history.metric}
        </Title>
        <Text size="sm">{latest}</Text>
      </Group>
      <Figure
        label={`${history.metric} by step, most recently ${latest}`}
        options={() => ({
          height: 180,
          marginLeft: 52,
          marginBottom: 36,
          x: {
            label: "Step",
            ticks: 4,
            tickFormat: (step: number) => (Number.isInteger(step) ? formatCount(step) : ""),
          },
          y: { label: null, grid: true, nice: true, ticks: 4, tickFormat: ".4~g" },
          marks: [
            Plot.ruleX(odd, { x: "step", stroke: "var(--caveat)", strokeDasharray: "3 3" }),
            Plot.line(points, { ...position, stroke: seriesColor(0), tip: "x" }),
            points.length - odd.length <= MOST_DOTS
              ? Plot.dot(points, { ...position, r: 2.5, fill: seriesColor(0) })
              : null,
          ],
        })}
      />
      <Caveat>{firsts.join(", ")}</Caveat>
    </div>
  );
}

export function RunCurves({ run }: { run: RunState }): ReactNode {
  const list = useListState("metrics");
  const pages = Math.ceil(run.metrics.length / METRICS_PER_PAGE);
  const page = Math.min(Math.max(1, Math.trunc(Number(list.get("page"))) || 1), pages);
  const shown = byInterest(run).slice((page - 1) * METRICS_PER_PAGE, page * METRICS_PER_PAGE);
  const variables = { runId: run.id, metrics: shown.map(({ name }) => name) };
  const { data, previousData, error, refetch } = useQuery(HISTORIES, { variables });
  useDidUpdate(() => void refetch().catch(() => {}), [run.heardAt]);
  const histories = (data ?? previousData)?.trackedHistories ?? [];
  const curves = histories.filter(({ steps }) => steps.length > 1);
  const singles = histories.filter(({ steps }) => steps.length === 1);
  return (
    <Section
      title="Metrics"
      badges={<ProvenanceBadge provenance="IMPORTED" />}
      description={histories.some(({ isThinned }) => isThinned) && "Long curves are thinned, with their spikes kept."}
      actions={<QueryLink label="the metrics" source={{ query: HISTORIES, variables }} />}
    >
      <Problem title="The metrics could not be loaded" message={error?.message} />
      {curves.length > 0 && (
        <SimpleGrid cols={{ base: 1, sm: Math.min(curves.length, 2), lg: Math.min(curves.length, 3) }} spacing="lg">
          {curves.map((history) => (
            <Curve key={history.metric} history={history} />
          ))}
        </SimpleGrid>
      )}
      {singles.length > 0 && (
        <Facts facts={Object.fromEntries(singles.map(({ metric, values }) => [metric, formatValue(values[0])]))} />
      )}
      <Pagination
        size="sm"
        hideWithOnePage
        withControls={false}
        total={pages}
        value={page}
        onChange={(chosen) => list.change({ page: String(chosen) })}
        getItemProps={(each) => ({ "aria-label": `Page ${each} of the metrics` })}
      />
    </Section>
  );
}
