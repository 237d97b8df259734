import { useQuery } from "@apollo/client/react";
import { MultiSelect, Skeleton } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { Problem } from "../../shared/display/problem.tsx";
import { Page } from "../../shared/layout/page.tsx";
import { seriesColor } from "../../shared/plot/series.tsx";
import { routes } from "../../shared/routes.ts";
import { DataTable } from "../../shared/table/data-table.tsx";
import { updateUrl, useAddress } from "../../shared/url-state.ts";
import { FiguresSection } from "../comparison/figures-section.tsx";
import { ASPECT, AspectTable } from "../runs/aspect-table.tsx";
import { OverlaidCurves } from "../runs/overlaid-curves.tsx";
import { byInterest, RUN_COLUMNS, RUN_STATE, type RunState } from "./run-state.tsx";

const COMPARED = graphql(
  `query ComparedTrackedRuns($ids: [ID!]!) {
    diffTrackedRuns(ids: $ids) { ...Aspect }
    trackedRuns(filter: { ids: $ids }) { nodes { ...TrackedRunState } }
  }`,
  [ASPECT, RUN_STATE],
);
const HISTORIES = graphql(`
  query ComparedHistories($ids: [ID!]!, $metrics: [String!]!) {
    trackedRuns(filter: { ids: $ids }) { nodes { id histories(metrics: $metrics, maxPoints: 400) { metric steps values } } }
  }
`);

const METRICS_AT_FIRST = 4;
const MOST_METRICS = 12;

function Curves({ runs, names }: { runs: RunState[]; names: string[] }): ReactNode {
  const logged = [...new Set(runs.flatMap(byInterest).map(({ name }) => name))];
  const chosen = useAddress().get("metrics")?.split("\n");
  const variables = { ids: runs.map(({ id }) => id), metrics: chosen ?? logged.slice(0, METRICS_AT_FIRST) };
  const { data, previousData, error } = useQuery(HISTORIES, { variables });
  const lines = runs.flatMap(({ id }, index) => {
    const histories = (data ?? previousData)?.trackedRuns.nodes.find((run) => run.id === id)?.histories ?? [];
    return histories.map((history) => ({
      ...history,
      title: history.metric,
      series: names[index],
      color: seriesColor(index),
    }));
  });
  if (logged.length === 0) return null;
  return (
    <FiguresSection
      title="Curves"
      description="Long curves are thinned, with their spikes kept."
      provenance="IMPORTED"
      source={{ query: HISTORIES, variables }}
    >
      <MultiSelect
        size="xs"
        aria-label="Metrics"
        searchable
        limit={100}
        maxValues={MOST_METRICS}
        data={logged}
        value={variables.metrics}
        onChange={(metrics) => updateUrl({ metrics: metrics.join("\n") })}
      />
      <Problem title="The curves could not be loaded" message={error?.message} />
      <OverlaidCurves lines={lines} />
    </FiguresSection>
  );
}

export function ComparedRuns({ ids }: { ids: string[] }): ReactNode {
  const { data, error } = useQuery(COMPARED, { variables: { ids } });
  const source = { query: COMPARED, variables: { ids } };
  const runs = ids.flatMap((id) => data?.trackedRuns.nodes.filter((run) => run.id === id) ?? []);
  const names = runs.map(({ name }, index) => `${name} #${index + 1}`);
  return (
    <Page title={`${ids.length} tracked runs compared`} parent={{ label: "Tracked runs", href: routes.trackedRuns }}>
      <Problem title="This could not be loaded" message={error?.message} />
      {!data && !error && <Skeleton h={240} data-loading />}
      {data && (
        <>
          <FiguresSection
            title="Runs"
            description="Their scripts measured these figures themselves."
            provenance="IMPORTED"
            source={source}
          >
            <DataTable
              label="Runs"
              columns={RUN_COLUMNS}
              rows={runs.map((run, index) => ({ ...run, name: names[index] }))}
              rowKey={({ id }) => id}
            />
          </FiguresSection>
          <Curves runs={runs} names={names} />
          <AspectTable title="Params and tags" names={names} aspects={data.diffTrackedRuns} source={source} />
        </>
      )}
    </Page>
  );
}
