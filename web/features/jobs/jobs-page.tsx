"use client";

import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { Link } from "../../shared/display/link.tsx";
import { STATUS_FILTER, Status } from "../../shared/display/status.tsx";
import { ListPage } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { CREATED, Described } from "../../shared/table/columns.tsx";
import { ConnectionList, NEWEST_FIRST } from "../../shared/table/connection-list.tsx";
import { only } from "../../shared/table/list-state.ts";
import { PAGE_INFO } from "../../shared/table/use-connection.ts";
import { NothingLaunched } from "../launch/launch-button.tsx";
import { durationOf, JOB_STATE, phaseOf } from "./job-state.ts";

const JOBS = graphql(
  `query Jobs($filter: JobFilter, $sort: JobSort, $first: Int, $after: String, $last: Int, $before: String) {
    jobs(filter: $filter, sort: $sort, first: $first, after: $after, last: $last, before: $before) {
      nodes { ...JobState createdAt experiment { id name } tracing { id name } dataset { id name } }
      totalCount pageInfo { ...Paging }
    }
  }`,
  [JOB_STATE, PAGE_INFO],
);

export function JobsPage(): ReactNode {
  return (
    <ListPage title="Jobs" description="Every import, training and evaluation, as it runs.">
      <ConnectionList
        label="jobs"
        query={JOBS}
        filters={[STATUS_FILTER]}
        variables={(list) => ({ filter: { status: only(list.chosen(STATUS_FILTER)) } })}
        defaultSort={NEWEST_FIRST}
        columns={[
          {
            header: "Job",
            sortBy: "NAME",
            cell: (job) => (
              <Described description={phaseOf(job)}>
                <Link href={routes.job(job.id)}>{job.name}</Link>
              </Described>
            ),
          },
          { header: "Status", sortBy: "STATUS", cell: (job) => <Status of={job} /> },
          {
            header: "For",
            cell: ({ experiment, tracing, dataset }) => {
              if (experiment) return <Link href={routes.experiment(experiment.id)}>{experiment.name}</Link>;
              if (tracing) return <Link href={routes.tracing(tracing.id)}>{tracing.name}</Link>;
              return <Link href={routes.dataset(dataset.id)}>{dataset.name}</Link>;
            },
          },
          { header: "Attempts", numeric: true, cell: (job) => job.attempt },
          { header: "Duration", numeric: true, cell: durationOf },
          CREATED,
        ]}
        empty={<NothingLaunched title="No jobs yet" />}
      />
    </ListPage>
  );
}
