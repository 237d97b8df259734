import { useQuery } from "@apollo/client/react";
import { Grid, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { describeRatings, formatScore } from "../../../core/studies/result-wording.ts";
import { graphql } from "../../shared/api/graphql.ts";
import { Mean } from "../../shared/display/estimate.tsx";
import { Problem } from "../../shared/display/problem.tsx";
import { DataTable } from "../../shared/table/data-table.tsx";
import { FiguresSection } from "../comparison/figures-section.tsx";
import type { ResultsProps } from "./results.ts";

const PUBLISHED = graphql(`
  query PublishedRatings { publishedRatings { provenance source rows { condition accuracy guidance personalization } } }
`);

const SHARE = { kind: "MARKING" } as const;
const POINTS = { kind: "POINTS" } as const;

export function PublishedRatings(): ReactNode {
  const { data, error } = useQuery(PUBLISHED);
  if (!data) return <Problem message={error?.message} />;
  const { provenance, source, rows } = data.publishedRatings;
  return (
    <FiguresSection
      title="The paper's ratings"
      provenance={provenance}
      source={{ query: PUBLISHED, variables: {} }}
      description="Other tutors and other raters, so for orientation only."
    >
      <DataTable
        label="Published ratings"
        rows={rows}
        rowKey={({ condition }) => condition}
        columns={[
          { header: "Condition", cell: ({ condition }) => condition },
          { header: "Accuracy", numeric: true, cell: ({ accuracy }) => formatScore(SHARE, accuracy) },
          { header: "Guidance", numeric: true, cell: ({ guidance }) => formatScore(POINTS, guidance) },
          { header: "Personalization", numeric: true, cell: (row) => formatScore(POINTS, row.personalization) },
        ]}
      />
      <Text size="xs" c="dimmed">
        {source}
      </Text>
    </FiguresSection>
  );
}

export function RatingsByCondition({ results, source, report }: ResultsProps): ReactNode {
  const { provenances, scales } = results;
  return (
    <FiguresSection
      title="Ratings by condition"
      provenance={provenances}
      source={source}
      description={describeRatings(results)}
      download={{ ...report, table: "ratings" }}
    >
      <DataTable
        label="Ratings by condition"
        rows={scales[0].conditions.map(({ condition }, index) => ({ condition, index }))}
        rowKey={({ condition }) => condition}
        columns={[
          { header: "Condition", cell: ({ condition }) => condition },
          ...scales.map(({ scale, conditions }) => ({
            header: scale.name,
            numeric: true,
            cell: ({ index }: { index: number }) => (
              <Mean of={conditions[index].estimate} format={(score) => formatScore(scale, score)} />
            ),
          })),
        ]}
      />
    </FiguresSection>
  );
}

/** The paper's table for this study, beside the paper's own. */
export function RatingsTable(figures: ResultsProps): ReactNode {
  return (
    <Grid align="stretch">
      <Grid.Col span={{ base: 12, lg: 7 }} display="grid">
        <RatingsByCondition {...figures} />
      </Grid.Col>
      <Grid.Col span={{ base: 12, lg: 5 }} display="grid">
        <PublishedRatings />
      </Grid.Col>
    </Grid>
  );
}
