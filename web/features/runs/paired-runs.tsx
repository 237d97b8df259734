import { useQuery } from "@apollo/client/react";
import { Skeleton, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { DIFFERENCE_KEY, TEST_METHOD } from "../../../core/comparison/contrast-wording.ts";
import { UNCACHED } from "../../shared/api/client.ts";
import { graphql } from "../../shared/api/graphql.ts";
import { Caveat } from "../../shared/display/caveat.tsx";
import { Notes } from "../../shared/display/notes.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { CONTRAST } from "../comparison/contrast.ts";
import { ContrastTable } from "../comparison/contrast-table.tsx";
import { DifferencePlots } from "../comparison/difference-plot.tsx";
import { FiguresSection } from "../comparison/figures-section.tsx";
import { aboutRuns } from "../comparison/run-figures.ts";

const COMPARISON = graphql(
  `query PairedRuns($ids: [ID!]!) {
    compareRuns(runIds: $ids) {
      verdict notes systems { id name provenance caveat } contrasts { ...PairedDifference onlySystemHad onlyBaselineHad }
    }
  }`,
  [CONTRAST],
);

/** The first run against each of the others, or why they cannot be paired. */
export function PairedRuns({ ids }: { ids: string[] }): ReactNode {
  const { data, error } = useQuery(COMPARISON, { variables: { ids }, ...UNCACHED });
  if (error)
    return (
      <Section title="No paired comparison">
        <Caveat>{error.message}</Caveat>
      </Section>
    );
  if (!data) return <Skeleton h={160} data-loading />;
  const { verdict, notes, systems, contrasts } = data.compareRuns;
  return (
    <FiguresSection
      title="Paired comparison"
      description={`${TEST_METHOD} ${DIFFERENCE_KEY}`}
      source={{ query: COMPARISON, variables: { ids } }}
      download={{ subject: "runs", ids }}
      provenance={aboutRuns(systems).provenance}
    >
      <Text>{verdict}</Text>
      <ContrastTable label="Tests" contrasts={contrasts} />
      <DifferencePlots contrasts={contrasts} rowName={({ baseline }) => baseline} />
      <Notes notes={notes} />
    </FiguresSection>
  );
}
