"use client";

import { Badge, Code, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { formatCount, formatEnum } from "../../shared/display/format.ts";
import { Link } from "../../shared/display/link.tsx";
import { ListPage } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { useIsLead } from "../../shared/session.ts";
import { pageOf, SUBJECT } from "../../shared/subjects.ts";
import { Described } from "../../shared/table/columns.tsx";
import { ConnectionList, NEWEST_FIRST } from "../../shared/table/connection-list.tsx";
import { enumFilter } from "../../shared/table/list-state.ts";
import { PAGE_INFO } from "../../shared/table/use-connection.ts";

const EVENTS = graphql(
  `query AuditEvents(
    $filter: AuditEventFilter, $sort: AuditEventSort, $first: Int, $after: String, $last: Int, $before: String
  ) {
    auditEvents(filter: $filter, sort: $sort, first: $first, after: $after, last: $last, before: $before) {
      nodes { id createdAt actor role action outcome ids choices subjects { ...Named } }
      totalCount pageInfo { ...Paging }
    }
  }`,
  [SUBJECT, PAGE_INFO],
);

const KIND = enumFilter("kind", ["CHANGE", "SESSION", "FILE", "RATING"]);
const OUTCOME = enumFilter("outcome", ["SUCCEEDED", "REFUSED"]);
const IDS_SHOWN = 4;

function Subjects({
  event: { ids, subjects },
}: {
  event: ResultOf<typeof EVENTS>["auditEvents"]["nodes"][number];
}): ReactNode {
  return (
    <Stack gap={2} align="flex-start" miw={200}>
      {ids.slice(0, IDS_SHOWN).map((id) => {
        const subject = subjects.find((each) => each.id === id);
        return (
          <Link key={id} href={subject ? pageOf(subject) : `${routes.audit}?search=${id}`}>
            {subject ? `${formatEnum(subject.kind)}: ${subject.name}` : <Code title={id}>{id.slice(0, 8)}</Code>}
          </Link>
        );
      })}
      {ids.length > IDS_SHOWN && <Text size="xs">and {formatCount(ids.length - IDS_SHOWN)} more</Text>}
    </Stack>
  );
}

function Events(): ReactNode {
  return (
    <ConnectionList
      label="events"
      query={EVENTS}
      filters={[KIND, OUTCOME]}
      variables={(list) => ({ filter: { kind: list.chosen(KIND), outcome: list.chosen(OUTCOME) } })}
      defaultSort={NEWEST_FIRST}
      columns={[
        {
          header: "Action",
          sortBy: "ACTION",
          cell: ({ action, choices }) => <Described description={choices.join(", ")}>{action}</Described>,
        },
        {
          header: "Who",
          sortBy: "ACTOR",
          cell: ({ actor, role }) => (
            <Text inherit miw={140}>
              {actor && role ? `${actor} · ${formatEnum(role)}` : "Not signed in"}
            </Text>
          ),
        },
        { header: "Concerning", cell: (event) => (event.ids.length > 0 ? <Subjects event={event} /> : null) },
        {
          header: "Outcome",
          cell: ({ outcome }) => <Badge color={outcome === "REFUSED" ? "red" : "teal"}>{formatEnum(outcome)}</Badge>,
        },
        {
          header: "When",
          sortBy: "CREATED_AT",
          numeric: true,
          cell: ({ createdAt }) =>
            new Date(createdAt).toLocaleString("en", { dateStyle: "medium", timeStyle: "medium", hourCycle: "h23" }),
        },
      ]}
      empty={
        <EmptyState title="Nothing has happened yet">Changes, sign-ins and file transfers appear here.</EmptyState>
      }
    />
  );
}

export function AuditPage(): ReactNode {
  return (
    <ListPage
      title="Audit log"
      description="Changes, sign-ins, uploads and downloads. It keeps ids and no text that was sent, so what has been deleted shows as its id."
    >
      {useIsLead() ? (
        <Events />
      ) : (
        <EmptyState title="For leads only">Ask a lead if you need to know who did something.</EmptyState>
      )}
    </ListPage>
  );
}
