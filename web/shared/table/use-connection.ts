import type { OperationVariables, TypedDocumentNode } from "@apollo/client";
import { useQuery } from "@apollo/client/react";
import type { DocumentNode } from "graphql";
import { graphql, type ResultOf } from "../api/graphql.ts";
import type { Paging } from "./list-frame.tsx";
import type { ListState } from "./list-state.ts";
import type { QuerySource } from "./query-link.tsx";

export const PAGE_INFO = graphql(`
  fragment Paging on PageInfo { hasPreviousPage hasNextPage startCursor endCursor }
`);

interface Nodes<Row> {
  nodes: Row[];
  totalCount: number;
  pageInfo: ResultOf<typeof PAGE_INFO>;
}

type Page<Row> = Record<string, Nodes<Row>>;

/** A query for one connection, which takes `$first`, `$after`, `$last` and `$before`. */
export type ConnectionQuery<Row, Variables> = TypedDocumentNode<Page<Row>, Variables>;

interface ConnectionOptions<Row, Variables> {
  query: ConnectionQuery<Row, Variables>;
  variables: OperationVariables;
  list: ListState;
  pageSize: number;
  pollInterval?: number;
}

interface Connection<Row> {
  rows: Row[];
  paging: Paging | undefined;
  source: QuerySource;
  error: Error | undefined;
}

export function pageVariables(
  list: ListState,
  pageSize: number,
): { first?: number; after?: string; last?: number; before?: string } {
  const before = list.get("before");
  return before ? { last: pageSize, before } : { first: pageSize, after: list.get("after") };
}

export function pagingOf({ nodes, totalCount, pageInfo }: Nodes<unknown>, list: ListState): Paging {
  return {
    shown: nodes.length,
    total: totalCount,
    previous: pageInfo.hasPreviousPage ? () => list.change({ before: pageInfo.startCursor }) : undefined,
    next: pageInfo.hasNextPage ? () => list.change({ after: pageInfo.endCursor }) : undefined,
  };
}

/** Fetches the page that the address names. The last page stays on screen until the next has come. */
export function useConnection<Row, Variables>(options: ConnectionOptions<Row, Variables>): Connection<Row> {
  const { list, pageSize, pollInterval = 0 } = options;
  const query: DocumentNode = options.query;
  const variables = { ...options.variables, ...pageVariables(list, pageSize) };
  const { data, previousData, error } = useQuery(query as TypedDocumentNode<Page<Row>>, { variables, pollInterval });
  const connection = Object.values(data ?? previousData ?? {}).at(0);
  const paging = connection && pagingOf(connection, list);
  return { rows: connection?.nodes ?? [], paging, source: { query, variables }, error };
}
