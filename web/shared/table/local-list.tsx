import type { ReactNode } from "react";
import { type Column, DataTable } from "./data-table.tsx";
import { ListFrame } from "./list-frame.tsx";
import { sortOf, useListState } from "./list-state.ts";
import type { QuerySource } from "./query-link.tsx";

export interface LocalColumn<Row> extends Omit<Column<Row>, "sortBy"> {
  /** What the column sorts by. Text is searched too. */
  value?: (row: Row) => string | number | null | undefined;
}

interface LocalListProps<Row> {
  label: string;
  scope?: string;
  source: QuerySource;
  rows: readonly Row[];
  rowKey: (row: Row) => string;
  /** The first gives the default order. */
  columns: LocalColumn<Row>[];
  controls?: ReactNode;
  empty: ReactNode;
}

const PAGE_SIZE = 25;
const collator = new Intl.Collator("en", { numeric: true });

/** A list whose rows all arrive at once, searched, sorted and paged in the browser. */
export function LocalList<Row>({ scope, rows, rowKey, columns, ...frame }: LocalListProps<Row>): ReactNode {
  const sortable = columns.map((column) => ({ ...column, sortBy: column.value && column.header }));
  const list = useListState(scope);
  const sort = sortOf(list, sortable, { by: columns[0].header, direction: "ASC" });
  const sortValue = columns.find((column) => column.header === sort.by)?.value;

  function matches(row: Row): boolean {
    const texts = columns.map((column) => column.value?.(row)).filter((value) => typeof value === "string");
    return texts.join("\n").toLowerCase().includes(list.search.trim().toLowerCase());
  }

  function compare(first: Row, second: Row): number {
    const [a, b] = [sortValue?.(first) ?? null, sortValue?.(second) ?? null];
    // Missing values come last in either direction.
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const order = typeof a === "number" && typeof b === "number" ? a - b : collator.compare(String(a), String(b));
    return sort.direction === "ASC" ? order : -order;
  }

  const found = rows.filter(matches).sort(compare);
  const page = Math.max(1, Math.trunc(Number(list.get("page"))) || 1);
  const shown = found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  const turnTo = (target: number) => (): void => list.change({ page: String(target) });
  const paging = {
    shown: shown.length,
    total: found.length,
    previous: page > 1 ? turnTo(page - 1) : undefined,
    next: page * PAGE_SIZE < found.length ? turnTo(page + 1) : undefined,
  };
  return (
    <ListFrame {...frame} list={list} paging={paging}>
      <DataTable label={frame.label} columns={sortable} rows={shown} rowKey={rowKey} sort={sort} onSort={list.change} />
    </ListFrame>
  );
}
