import { Badge, Group, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { formatTime } from "../../shared/display/format.ts";
import { seriesColor } from "../../shared/plot/series.tsx";
import { ListFrame } from "../../shared/table/list-frame.tsx";
import { enumFilter, useListState } from "../../shared/table/list-state.ts";
import { PAGE_INFO, useConnection } from "../../shared/table/use-connection.ts";
import { Card, KIND } from "../test-records/any-card.tsx";
import { TEST_RECORD } from "../test-records/test-record.ts";

const RECORDS = graphql(
  `query StudentRecords($studentId: ID!, $filter: StudentRecordFilter, $first: Int, $after: String, $last: Int, $before: String) {
    studentRecords(studentId: $studentId, filter: $filter, first: $first, after: $after, last: $last, before: $before) {
      nodes { split time record { ...AnsweredRecord } }
      totalCount pageInfo { ...Paging }
    }
  }`,
  [TEST_RECORD, PAGE_INFO],
);

const PAGE_SIZE = 6;
const SPLIT = enumFilter("set", ["TRAIN", "TEST"]);
const COLUMNS = { display: "grid", gap: 16, gridTemplateColumns: "repeat(auto-fill, minmax(min(100%, 19rem), 1fr))" };

interface StudentRecordsProps {
  studentId: string;
  /** Drawn above each record, and given its key. */
  action?: (key: string) => ReactNode;
}

export function StudentRecords({ studentId, action }: StudentRecordsProps): ReactNode {
  const list = useListState("records", [SPLIT, KIND]);
  const filter = { search: list.search || undefined, split: list.chosen(SPLIT), kind: list.chosen(KIND) };
  const { rows, ...frame } = useConnection({
    query: RECORDS,
    variables: { studentId, filter },
    list,
    pageSize: PAGE_SIZE,
  });
  return (
    <ListFrame
      label="records"
      list={list}
      {...frame}
      empty={<EmptyState title="No records">The import kept none of theirs.</EmptyState>}
    >
      <div style={COLUMNS}>
        {rows.map(({ split, time, record }) => (
          <Stack key={`${studentId} ${split} ${record.key}`} gap={6}>
            <Group gap="xs">
              <Badge color={split === "TEST" ? "indigo" : "gray"}>{split === "TEST" ? "Test" : "Training"}</Badge>
              <Text size="xs" c="dimmed" flex={1}>
                {time && formatTime(time)}
              </Text>
              {action?.(record.key)}
            </Group>
            <Card record={record} colorOf={() => seriesColor(0)} />
          </Stack>
        ))}
      </div>
    </ListFrame>
  );
}
