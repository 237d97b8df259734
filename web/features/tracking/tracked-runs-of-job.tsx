import { useQuery } from "@apollo/client/react";
import { type ReactNode, useEffect } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { DataTable } from "../../shared/table/data-table.tsx";
import { QueryLink } from "../../shared/table/query-link.tsx";
import { RUN_COLUMNS, RUN_STATE } from "./run-state.tsx";

const RUNS = graphql(`query TrackedRunsOfJob($id: ID!) { job(id: $id) { id trackedRuns { ...TrackedRunState } } }`, [
  RUN_STATE,
]);

export function TrackedRunsOfJob({ id, pollInterval }: { id: string; pollInterval: number }): ReactNode {
  const { data, refetch } = useQuery(RUNS, { variables: { id }, pollInterval });
  // Polling stops when the job ends, which is just when its runs change status.
  useEffect(() => (pollInterval > 0 ? () => void refetch().catch(() => {}) : undefined), [pollInterval, refetch]);
  const runs = data?.job?.trackedRuns;
  if (!runs?.length) return null;
  return (
    <Section
      title="Tracked runs"
      badges={<ProvenanceBadge provenance="IMPORTED" />}
      actions={<QueryLink label="the tracked runs" source={{ query: RUNS, variables: { id } }} />}
    >
      <DataTable label="tracked runs" columns={RUN_COLUMNS} rows={runs} rowKey={(run) => run.id} />
    </Section>
  );
}
