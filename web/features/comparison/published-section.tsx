import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { DataTable } from "../../shared/table/data-table.tsx";
import type { QuerySource } from "../../shared/table/query-link.tsx";
import { FiguresSection } from "./figures-section.tsx";
import { METRICS } from "./run-figures.ts";

export const PUBLISHED = graphql(`
  fragment Published on PublishedTable { provenance source rows { system fidelity responsiveness } }
`);

interface PublishedSectionProps {
  tables: ResultOf<typeof PUBLISHED>[];
  /** Names each table's domain, where there are several. */
  headings?: string[];
  source: QuerySource;
}

const DIGITS = 4;

export function PublishedSection({ tables, headings, source }: PublishedSectionProps): ReactNode {
  const [first] = tables;
  const columns = tables.flatMap(({ rows }) =>
    METRICS.map(({ key, header }) => ({
      header,
      numeric: true,
      cell: (system: string) => rows.find((row) => row.system === system)?.[key].toFixed(DIGITS),
    })),
  );
  return (
    <FiguresSection
      title="The paper"
      provenance={first.provenance}
      source={source}
      description="Other students and other models, so for orientation only."
    >
      <DataTable
        label="Published figures"
        rows={first.rows.map(({ system }) => system)}
        rowKey={(system) => system}
        groups={headings?.map((heading) => ({ key: heading, heading }))}
        columns={[{ header: "System", cell: (system) => system }, ...columns]}
      />
      <Text size="xs" c="dimmed">
        {first.source}
      </Text>
    </FiguresSection>
  );
}
