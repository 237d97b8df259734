"use client";

import { Code } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { Link, LinkButton } from "../../shared/display/link.tsx";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";
import { ListPage } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { CREATED } from "../../shared/table/columns.tsx";
import { ConnectionList, NEWEST_FIRST } from "../../shared/table/connection-list.tsx";
import { only } from "../../shared/table/list-state.ts";
import { PAGE_INFO } from "../../shared/table/use-connection.ts";
import { useAddress } from "../../shared/url-state.ts";
import { ComparedRuns } from "./compared-runs.tsx";
import { POLL_INTERVAL_MS, RUN_COLUMNS, RUN_STATE, STATUS_FILTER } from "./run-state.tsx";

const RUNS = graphql(
  `query TrackedRuns(
    $filter: TrackedRunFilter, $sort: TrackedRunSort, $first: Int, $after: String, $last: Int, $before: String
  ) {
    trackedRuns(filter: $filter, sort: $sort, first: $first, after: $after, last: $last, before: $before) {
      nodes { ...TrackedRunState createdAt loggedBy job { id } }
      totalCount pageInfo { ...Paging }
    }
  }`,
  [RUN_STATE, PAGE_INFO],
);

function NothingTracked(): ReactNode {
  const variables = `export MLFLOW_TRACKING_URI=${window.location.origin}\nexport MLFLOW_TRACKING_TOKEN=…`;
  return (
    <EmptyState
      title="No tracked runs yet"
      action={
        <Code block ta="left" maw="100%" style={{ whiteSpace: "pre-wrap" }}>
          {variables}
        </Code>
      }
    >
      Any script that logs to MLflow can log here instead. Set these two variables, with a lead’s API token from{" "}
      <Link href={routes.settings}>Settings</Link>.
    </EmptyState>
  );
}

export function TrackedRunsPage(): ReactNode {
  const [name, ...rest] = RUN_COLUMNS;
  const compared = useAddress().get("compare");
  if (compared) return <ComparedRuns ids={[...new Set(compared.split(","))]} />;
  return (
    <ListPage
      title="Tracked runs"
      badges={<ProvenanceBadge provenance="IMPORTED" />}
      description="What scripts have logged through MLflow’s client. They measured these figures themselves."
    >
      <ConnectionList
        label="tracked runs"
        query={RUNS}
        filters={[STATUS_FILTER]}
        variables={(list) => ({ filter: { status: only(list.chosen(STATUS_FILTER)) } })}
        defaultSort={NEWEST_FIRST}
        pollInterval={POLL_INTERVAL_MS}
        columns={[
          { ...name, sortBy: "NAME" },
          ...rest,
          {
            header: "Logged by",
            cell: ({ job, loggedBy }) => (job ? <Link href={routes.job(job.id)}>{loggedBy}</Link> : loggedBy),
          },
          CREATED,
        ]}
        bulkActions={(ids) =>
          ids.length > 1 && <LinkButton href={`${routes.trackedRuns}?compare=${ids}`}>Compare</LinkButton>
        }
        empty={<NothingTracked />}
      />
    </ListPage>
  );
}
