import type { ReactNode } from "react";
import { type Enum, graphql } from "../../shared/api/graphql.ts";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { formatCount, formatShare } from "../../shared/display/format.ts";
import { Link } from "../../shared/display/link.tsx";
import { routes } from "../../shared/routes.ts";
import { CREATED } from "../../shared/table/columns.tsx";
import { ConnectionList, NEWEST_FIRST, OLDEST_FIRST } from "../../shared/table/connection-list.tsx";
import { enumFilter, only } from "../../shared/table/list-state.ts";
import { PAGE_INFO } from "../../shared/table/use-connection.ts";
import { StaleBadge } from "../datasets/stale.tsx";
import { NothingLaunched } from "../launch/launch-button.tsx";
import { OriginBadge } from "./origin-badge.tsx";

const ADAPTERS = graphql(
  `query Adapters($filter: AdapterFilter, $sort: AdapterSort, $first: Int, $after: String, $last: Int, $before: String) {
    adapters(filter: $filter, sort: $sort, first: $first, after: $after, last: $last, before: $before) {
      nodes {
        id name kind isStale baseModel records loss createdAt lineage { origin } parent { id name } job { id name }
        experiment { id name provenance }
      }
      totalCount pageInfo { ...Paging }
    }
  }`,
  [PAGE_INFO],
);

export const KIND_NAMES: Record<Enum<"AdapterKind">, string> = {
  POOLED: "Stage 1, pooled",
  STUDENT: "Stage 2, one student",
  NAIVE: "Naive baseline",
};

const KIND = enumFilter("kind", ["POOLED", "STUDENT", "NAIVE"]);

export function AdapterList({
  filter,
}: {
  filter?: { experimentId?: string; learnerOf?: string; parentId?: string };
}): ReactNode {
  return (
    <ConnectionList
      label="adapters"
      scope={filter && "adapters"}
      query={ADAPTERS}
      filters={[KIND]}
      variables={(list) => ({ filter: { ...filter, kind: only(list.chosen(KIND)) } })}
      defaultSort={filter ? OLDEST_FIRST : NEWEST_FIRST}
      columns={[
        {
          header: "Adapter",
          sortBy: "NAME",
          cell: ({ id, name, isStale }) => (
            <>
              <Link href={routes.adapter(id)}>{name}</Link> <StaleBadge isStale={isStale} />
            </>
          ),
        },
        { header: "Kind", cell: ({ kind }) => KIND_NAMES[kind] },
        {
          header: "Continued from",
          cell: ({ parent }) => parent && <Link href={routes.adapter(parent.id)}>{parent.name}</Link>,
        },
        { header: "Base model", cell: ({ baseModel }) => baseModel },
        filter?.experimentId
          ? { header: "Job", cell: ({ job }) => <Link href={routes.job(job.id)}>{job.name}</Link> }
          : {
              header: "Experiment",
              cell: ({ experiment }) => <Link href={routes.experiment(experiment.id)}>{experiment.name}</Link>,
            },
        { header: "Provenance", cell: (adapter) => <OriginBadge adapter={adapter} /> },
        {
          header: "Records",
          sortBy: "RECORDS",
          numeric: true,
          cell: ({ records }) => (records === null ? null : formatCount(records)),
        },
        {
          header: "Final loss",
          sortBy: "LOSS",
          numeric: true,
          cell: ({ loss }) => (loss === null ? null : formatShare(loss)),
        },
        CREATED,
      ]}
      empty={
        filter ? (
          <EmptyState title="No adapters yet">They appear as training jobs succeed.</EmptyState>
        ) : (
          <NothingLaunched title="No adapters yet" />
        )
      }
    />
  );
}
