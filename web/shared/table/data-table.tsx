import { Group, Table, UnstyledButton } from "@mantine/core";
import { ArrowDown, ArrowUp, ChevronsUpDown } from "lucide-react";
import type { ReactNode } from "react";
import classes from "./data-table.module.css";
import { Chooser, type Selection } from "./selection.tsx";

export type Sort<Key extends string> = { by: Key; direction: "ASC" | "DESC" };

export interface Column<Row, Key extends string = string> {
  header: string;
  cell: (row: Row) => ReactNode;
  /** Makes the column sortable. */
  sortBy?: Key;
  numeric?: boolean;
  /** Takes no more width than its text needs. */
  narrow?: boolean;
}

interface DataTableProps<Row, Key extends string> {
  label: string;
  columns: Column<Row, Key>[];
  /** Headings above the columns after the first, which they share out evenly. */
  groups?: { key: string; heading: ReactNode }[];
  rows: readonly Row[];
  rowKey: (row: Row) => string;
  /** Gives each row a checkbox, which `rowName` labels. */
  selection?: Selection;
  rowName?: (row: Row) => string;
  sort?: Sort<Key>;
  onSort?: (sort: Sort<Key>) => void;
}

const SORT_STATES = {
  ASC: { aria: "ascending", Icon: ArrowUp },
  DESC: { aria: "descending", Icon: ArrowDown },
  NONE: { aria: undefined, Icon: ChevronsUpDown },
} as const;

/** Draws rows as given. The first column names its row. */
export function DataTable<Row, Key extends string>(props: DataTableProps<Row, Key>): ReactNode {
  const { label, columns, groups, rows, rowKey, selection, rowName = rowKey, sort, onSort } = props;

  function heading({ header, sortBy, numeric, narrow }: Column<Row, Key>, index: number): ReactNode {
    const direction = sortBy && sort?.by === sortBy ? sort.direction : "NONE";
    const { aria, Icon } = SORT_STATES[direction];
    return (
      <Table.Th
        key={`${index} ${header}`}
        scope="col"
        aria-sort={aria}
        data-numeric={numeric || undefined}
        w={narrow ? 1 : undefined}
      >
        <Chooser label="Choose this whole page" selection={index === 0 ? selection : undefined} keys={rows.map(rowKey)}>
          {sortBy && onSort ? (
            <UnstyledButton
              fz="inherit"
              onClick={() => onSort({ by: sortBy, direction: direction === "ASC" ? "DESC" : "ASC" })}
            >
              <Group component="span" gap={4} wrap="nowrap">
                {header}
                <Icon size={12} />
              </Group>
            </UnstyledButton>
          ) : (
            header
          )}
        </Chooser>
      </Table.Th>
    );
  }

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a table wider than the screen must scroll by keyboard
    <div className={classes.scroller} tabIndex={0}>
      <Table aria-label={label} className={classes.table} highlightOnHover>
        <Table.Thead>
          {groups && (
            <Table.Tr className={classes.groups}>
              <Table.Td />
              {groups.map((group) => (
                <Table.Th key={group.key} scope="colgroup" colSpan={(columns.length - 1) / groups.length}>
                  {group.heading}
                </Table.Th>
              ))}
            </Table.Tr>
          )}
          <Table.Tr>{columns.map(heading)}</Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row) => (
            <Table.Tr key={rowKey(row)}>
              {columns.map(({ cell, numeric }, index) => {
                const Cell = index === 0 ? Table.Th : Table.Td;
                return (
                  // biome-ignore lint/suspicious/noArrayIndexKey: users name some columns, and may name two alike
                  <Cell key={index} scope={index === 0 ? "row" : undefined} data-numeric={numeric || undefined}>
                    <Chooser
                      label={`Choose ${rowName(row)}`}
                      selection={index === 0 ? selection : undefined}
                      keys={[rowKey(row)]}
                    >
                      {cell(row) ?? "–"}
                    </Chooser>
                  </Cell>
                );
              })}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </div>
  );
}
