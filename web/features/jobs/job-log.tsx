import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { formatClock } from "../../shared/display/format.ts";
import { Section } from "../../shared/layout/page.tsx";
import { ConnectionList, NEWEST_FIRST } from "../../shared/table/connection-list.tsx";
import { PAGE_INFO } from "../../shared/table/use-connection.ts";

const LOG = graphql(
  `query JobLog($jobId: ID!, $filter: LogLineFilter, $sort: LogLineSort, $first: Int, $after: String, $last: Int, $before: String) {
    jobLog(jobId: $jobId, filter: $filter, sort: $sort, first: $first, after: $after, last: $last, before: $before) {
      nodes { id createdAt attempt message }
      totalCount pageInfo { ...Paging }
    }
  }`,
  [PAGE_INFO],
);

export function JobLog({ jobId, pollInterval }: { jobId: string; pollInterval: number }): ReactNode {
  return (
    <Section title="Log">
      <ConnectionList
        label="log lines"
        query={LOG}
        variables={() => ({ jobId })}
        pollInterval={pollInterval}
        defaultSort={NEWEST_FIRST}
        columns={[
          { header: "Time", sortBy: "CREATED_AT", narrow: true, cell: (line) => formatClock(line.createdAt) },
          { header: "Attempt", narrow: true, cell: (line) => line.attempt },
          {
            header: "Message",
            cell: (line) => (
              <Text ff="monospace" size="xs" style={{ whiteSpace: "pre-wrap" }}>
                {line.message}
              </Text>
            ),
          },
        ]}
        empty={<EmptyState title="Nothing logged yet">Lines appear here as the job writes them.</EmptyState>}
      />
    </Section>
  );
}
