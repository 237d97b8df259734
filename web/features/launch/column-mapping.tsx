import { NativeSelect, SimpleGrid, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { listed } from "../../../core/collections.ts";
import { formatEnum } from "../../shared/display/format.ts";
import { Problem } from "../../shared/display/problem.tsx";
import { DataTable } from "../../shared/table/data-table.tsx";
import type { Table } from "./use-inspection.ts";

interface ColumnMappingProps {
  proposed: Table;
  mapped: Table;
  /** Worth a look even where the server found no column for them. */
  usualFields: string[];
  columns: Record<string, string>;
  onChange: (columns: Record<string, string>) => void;
}

const ROWS_SHOWN = 5;

/** `optionA` becomes "Option A", and `freeKey` "Free key". */
function labelOf(key: string): string {
  const words = key.replace(/[A-Z]/g, " $&");
  return formatEnum(words).replace(/ .$/, (letter) => letter.toUpperCase());
}

function FirstRows({ table: { name, headers, rows } }: { table: Table }): ReactNode {
  return (
    <DataTable
      label={`First rows of ${name}`}
      rows={[...rows.slice(0, ROWS_SHOWN).keys()]}
      rowKey={String}
      columns={[
        {
          header: "Row",
          narrow: true,
          cell: (row) => (
            <Text size="xs" c="dimmed">
              {row + 1}
            </Text>
          ),
        },
        ...headers.map((header, column) => ({
          header: header || "(no header)",
          cell: (row: number) => (
            <Text size="xs" maw={220} truncate>
              {rows[row][column]}
            </Text>
          ),
        })),
      ]}
    />
  );
}

export function ColumnMapping({ proposed, mapped, usualFields, columns, onChange }: ColumnMappingProps): ReactNode {
  // A mapping that contradicts itself comes back without rows.
  const table = mapped.headers.length > 0 ? mapped : proposed;
  const headers = [...new Set(table.headers)].filter(Boolean);
  const usual = proposed.fields
    .filter(({ key, required, header }) => required || header !== null || usualFields.includes(key))
    .map(({ key }) => key);
  // The server's own words for this are about the command line.
  const unchosen = mapped.fields
    .filter(({ required, header }) => required && header === null)
    .map(({ key }) => labelOf(key));
  const problem =
    mapped.problem && mapped.headers.length > 0 && unchosen.length > 0
      ? `Choose a column for ${listed(unchosen)}.`
      : mapped.problem;

  const selects = (areUsual: boolean): ReactNode => (
    <SimpleGrid cols={{ base: 1, xs: 3 }} mt={4}>
      {table.fields
        .filter(({ key }) => usual.includes(key) === areUsual)
        .map(({ key, description, required, header }) => (
          <NativeSelect
            key={key}
            size="xs"
            label={labelOf(key)}
            description={description}
            inputWrapperOrder={["label", "input", "description"]}
            withAsterisk={required}
            data={[{ value: "", label: required ? "Choose…" : "Not read", disabled: required }, ...headers]}
            value={columns[key] ?? header ?? ""}
            onChange={(event) => onChange({ ...columns, [key]: event.currentTarget.value })}
          />
        ))}
    </SimpleGrid>
  );

  return (
    <Stack gap="xs">
      {headers.length > 0 && (
        <>
          <Title order={3}>Columns of {table.name}</Title>
          <FirstRows table={table} />
          {selects(true)}
          <details>
            <Text component="summary" size="xs" py={4}>
              More fields
            </Text>
            {selects(false)}
          </details>
        </>
      )}
      <Problem message={problem} />
    </Stack>
  );
}
