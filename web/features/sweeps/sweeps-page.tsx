"use client";

import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { Link, LinkButton } from "../../shared/display/link.tsx";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";
import { STATUS_FILTER, Status } from "../../shared/display/status.tsx";
import { ListPage } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { useIsLead } from "../../shared/session.ts";
import { CREATED, Described } from "../../shared/table/columns.tsx";
import { ConnectionList, NEWEST_FIRST } from "../../shared/table/connection-list.tsx";
import { only } from "../../shared/table/list-state.ts";
import { PAGE_INFO } from "../../shared/table/use-connection.ts";

const SWEEPS = graphql(
  `query Sweeps($filter: SweepFilter, $sort: SweepSort, $first: Int, $after: String, $last: Int, $before: String) {
    sweeps(filter: $filter, sort: $sort, first: $first, after: $after, last: $last, before: $before) {
      nodes { id name question status progress createdAt variedSettings seeds dataset { id name provenance } }
      totalCount pageInfo { ...Paging }
    }
  }`,
  [PAGE_INFO],
);

export function SweepsPage(): ReactNode {
  const isLead = useIsLead();
  const launch = isLead && (
    <LinkButton href={routes.newSweep()} leftSection={<Plus size={14} />}>
      New sweep
    </LinkButton>
  );
  return (
    <ListPage
      title="Sweeps"
      description="Each runs one experiment over seeds and recipe settings, and says which differences can be told from noise."
      actions={launch}
    >
      <ConnectionList
        label="sweeps"
        query={SWEEPS}
        filters={[STATUS_FILTER]}
        variables={(list) => ({ filter: { status: only(list.chosen(STATUS_FILTER)) } })}
        defaultSort={NEWEST_FIRST}
        columns={[
          {
            header: "Sweep",
            sortBy: "NAME",
            cell: ({ id, name, question }) => (
              <Described description={question}>
                <Link href={routes.sweep(id)}>{name}</Link>
              </Described>
            ),
          },
          { header: "Status", sortBy: "STATUS", cell: (sweep) => <Status of={sweep} /> },
          { header: "Varies", cell: ({ variedSettings }) => variedSettings.join(", ") || "Only the seed" },
          { header: "Seeds", numeric: true, cell: ({ seeds }) => seeds.length },
          { header: "Dataset", cell: ({ dataset }) => <Link href={routes.dataset(dataset.id)}>{dataset.name}</Link> },
          { header: "Provenance", cell: ({ dataset }) => <ProvenanceBadge provenance={dataset.provenance} /> },
          CREATED,
        ]}
        empty={
          <EmptyState title="No sweeps yet" action={launch}>
            {isLead
              ? "Start from one of the paper's ablations, or from an experiment file of your own."
              : "Ask a lead to launch a sweep, and this list will fill."}
          </EmptyState>
        }
      />
    </ListPage>
  );
}
