import type { ReactNode } from "react";
import { type Column, DataTable, type Sort } from "./data-table.tsx";
import { ListFrame } from "./list-frame.tsx";
import { type Filter, type ListState, sortOf, useListState } from "./list-state.ts";
import { type BulkActions, SelectionBar, useSelection } from "./selection.tsx";
import { type ConnectionQuery, useConnection } from "./use-connection.ts";

interface ListVariables {
  filter?: { search?: string | null } | null;
  sort?: { by: string } | null;
}

type SortKey<Variables extends ListVariables> = NonNullable<Variables["sort"]>["by"];

interface ConnectionListProps<Row, Variables extends ListVariables> {
  label: string;
  scope?: string;
  /** Takes `$filter` and `$sort` too. */
  query: ConnectionQuery<Row, Variables>;
  /** The query's own variables, and its filter apart from the search. */
  variables?: (list: ListState) => NoInfer<Variables>;
  filters?: Filter[];
  defaultSort: NoInfer<Sort<SortKey<Variables>>>;
  /** `false` leaves a column out. */
  columns: NoInfer<(Column<Row, SortKey<Variables>> | false)[]>;
  /** Makes the rows choosable, and is shown while any are chosen. */
  bulkActions?: BulkActions | false;
  pollInterval?: number;
  empty: ReactNode;
}

export const NEWEST_FIRST = { by: "CREATED_AT", direction: "DESC" } as const;
export const OLDEST_FIRST = { by: "CREATED_AT", direction: "ASC" } as const;

const PAGE_SIZE = 25;

/** A table that the server searches, sorts and pages. */
export function ConnectionList<Row extends { id: string }, Variables extends ListVariables>(
  props: ConnectionListProps<Row, Variables>,
): ReactNode {
  const { label, query, pollInterval, bulkActions } = props;
  const selection = useSelection();
  const list = useListState(props.scope, props.filters);
  const columns = props.columns.filter((column) => column !== false);
  const sort = sortOf(list, columns, props.defaultSort);
  const own = props.variables?.(list);
  const variables = { ...own, filter: { ...own?.filter, search: list.search || undefined }, sort };
  const { rows, ...frame } = useConnection({ query, variables, list, pageSize: PAGE_SIZE, pollInterval });
  return (
    <ListFrame label={label} list={list} empty={props.empty} {...frame}>
      <DataTable
        label={label}
        columns={columns}
        rows={rows}
        rowKey={({ id }) => id}
        rowName={(row) => ("name" in row ? String(row.name) : row.id)}
        selection={bulkActions ? selection : undefined}
        sort={sort}
        onSort={list.change}
      />
      {bulkActions && <SelectionBar selection={selection} actions={bulkActions} />}
    </ListFrame>
  );
}
