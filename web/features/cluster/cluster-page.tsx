"use client";

import { useQuery } from "@apollo/client/react";
import { SimpleGrid } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { Link } from "../../shared/display/link.tsx";
import { Problem } from "../../shared/display/problem.tsx";
import { Status } from "../../shared/display/status.tsx";
import { Page, Section } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { Described } from "../../shared/table/columns.tsx";
import { ConnectionList } from "../../shared/table/connection-list.tsx";
import { PAGE_INFO } from "../../shared/table/use-connection.ts";
import { durationOf, JOB_STATE, phaseOf } from "../jobs/job-state.ts";
import { EXECUTOR_STATE, ExecutorCard } from "./executor-card.tsx";

const EXECUTORS = graphql("query Executors { executors { ...ExecutorState } }", [EXECUTOR_STATE]);

const QUEUE = graphql(
  `query Queue($filter: JobFilter, $sort: JobSort, $first: Int, $after: String, $last: Int, $before: String) {
    jobs(filter: $filter, sort: $sort, first: $first, after: $after, last: $last, before: $before) {
      nodes { ...JobState executor gpus priority experiment { id name } dataset { id name } }
      totalCount pageInfo { ...Paging }
    }
  }`,
  [JOB_STATE, PAGE_INFO],
);

const POLL_INTERVAL_MS = 2000;

export function ClusterPage(): ReactNode {
  const { data, error } = useQuery(EXECUTORS, { pollInterval: POLL_INTERVAL_MS });
  const executors = data?.executors ?? [];
  return (
    <Page
      title="Cluster"
      description="Where jobs run, and why the others wait. The operator adds executors in lab.yaml."
    >
      <Problem message={error?.message} />
      <SimpleGrid cols={{ base: 1, lg: Math.min(executors.length, 2) || 1 }}>
        {executors.map((executor) => (
          <ExecutorCard key={executor.name} executor={executor} />
        ))}
      </SimpleGrid>
      <Section title="Queue" description="Each executor takes its jobs by priority, and then by age.">
        <ConnectionList
          label="jobs"
          query={QUEUE}
          variables={() => ({ filter: { status: ["RUNNING" as const, "QUEUED" as const] } })}
          defaultSort={{ by: "TURN", direction: "ASC" }}
          columns={[
            {
              header: "Job",
              cell: (job) => (
                <Described description={(job.experiment ?? job.dataset).name}>
                  <Link href={routes.job(job.id)}>{job.name}</Link>
                </Described>
              ),
            },
            { header: "Status", cell: (job) => <Status of={job} /> },
            { header: "Doing, or why it waits", cell: phaseOf },
            { header: "Executor", cell: (job) => job.executor },
            { header: "GPUs", numeric: true, cell: (job) => job.gpus },
            { header: "Priority", numeric: true, cell: (job) => job.priority },
            { header: "Duration", numeric: true, cell: durationOf },
          ]}
          empty={
            <EmptyState title="Nothing is running or waiting">Jobs appear here once they are launched.</EmptyState>
          }
        />
      </Section>
    </Page>
  );
}
