import { Grid, SimpleGrid, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { ESTIMATE, Mean } from "../../shared/display/estimate.tsx";
import { Notes } from "../../shared/display/notes.tsx";
import { Detail } from "../../shared/layout/detail.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { SeriesLabel, seriesColor } from "../../shared/plot/series.tsx";
import { Described } from "../../shared/table/columns.tsx";
import { DataTable } from "../../shared/table/data-table.tsx";
import type { QuerySource } from "../../shared/table/query-link.tsx";
import { CONTRAST } from "./contrast.ts";
import { ContrastTable, TEST_METHOD } from "./contrast-table.tsx";
import { DIFFERENCE_KEY, DifferencePlots } from "./difference-plot.tsx";
import { FiguresSection } from "./figures-section.tsx";
import { MetricPlot } from "./metric-plot.tsx";

const COMPARISON = graphql(
  `query Comparison($id: ID!) {
    experiment(id: $id) {
      id
      comparison {
        provenance complete verdict notes
        systems {
          id name
          simulator { id description family }
          metrics { fidelity { ...Interval } responsiveness { ...Interval } }
        }
        contrasts { ...PairedDifference }
        published { provenance source rows { system fidelity responsiveness } }
      }
    }
  }`,
  [ESTIMATE, CONTRAST],
);

interface ComparisonProps {
  comparison: NonNullable<ResultOf<typeof COMPARISON>["experiment"]>["comparison"];
  source: QuerySource;
  colorOf: (simulator: string) => string;
}

const PUBLISHED_DIGITS = 4;

function Plots({ comparison: { provenance, systems, contrasts }, colorOf }: ComparisonProps): ReactNode {
  const plotted = systems.flatMap(({ name, metrics }) =>
    metrics?.fidelity
      ? [{ name, color: colorOf(name), fidelity: metrics.fidelity, responsiveness: metrics.responsiveness }]
      : [],
  );
  return (
    <SimpleGrid cols={{ base: 1, lg: contrasts.length > 0 ? 2 : 1 }}>
      <FiguresSection
        title="Fidelity and responsiveness"
        provenance={provenance}
        description="Fidelity is making the student's own move, right or wrong. Responsiveness is finding the correction after guidance. Bars are 95% intervals."
      >
        <MetricPlot systems={plotted} />
      </FiguresSection>
      {contrasts.length > 0 && (
        <FiguresSection
          title={`${contrasts[0].system} minus each baseline`}
          provenance={provenance}
          description={DIFFERENCE_KEY}
        >
          <DifferencePlots contrasts={contrasts} rowName={({ baseline }) => baseline} />
        </FiguresSection>
      )}
    </SimpleGrid>
  );
}

function Tables({ comparison: { provenance, systems, published }, source, colorOf }: ComparisonProps): ReactNode {
  const isCompact = systems.every(({ simulator }) => simulator.family === "COMPACT");
  return (
    <Grid align="stretch">
      <Grid.Col span={{ base: 12, lg: 7.5 }} display="grid">
        <FiguresSection
          title="Simulators"
          provenance={provenance}
          source={source}
          description={`Means over n students, with 95% intervals.${isCompact ? " These are compact networks, not the paper's language models." : ""}`}
        >
          <DataTable
            label="Simulators"
            rows={systems}
            rowKey={({ id }) => id}
            columns={[
              {
                header: "Simulator",
                cell: ({ name, simulator }) => (
                  <Described description={simulator.description}>
                    <SeriesLabel color={colorOf(name)}>{name}</SeriesLabel>
                  </Described>
                ),
              },
              { header: "Fidelity", numeric: true, cell: ({ metrics }) => <Mean of={metrics?.fidelity} /> },
              { header: "Responsiveness", numeric: true, cell: ({ metrics }) => <Mean of={metrics?.responsiveness} /> },
            ]}
          />
        </FiguresSection>
      </Grid.Col>
      <Grid.Col span={{ base: 12, lg: 4.5 }} display="grid">
        <FiguresSection
          title="The paper"
          provenance={published.provenance}
          source={source}
          description="Other students and other models, so for orientation only."
        >
          <DataTable
            label="Published figures"
            rows={published.rows}
            rowKey={({ system }) => system}
            columns={[
              { header: "System", cell: ({ system }) => system },
              { header: "Fidelity", numeric: true, cell: ({ fidelity }) => fidelity.toFixed(PUBLISHED_DIGITS) },
              {
                header: "Responsiveness",
                numeric: true,
                cell: ({ responsiveness }) => responsiveness.toFixed(PUBLISHED_DIGITS),
              },
            ]}
          />
          <Text size="xs" c="dimmed">
            {published.source}
          </Text>
        </FiguresSection>
      </Grid.Col>
    </Grid>
  );
}

function Comparison(props: ComparisonProps): ReactNode {
  const { provenance, complete, verdict, notes, contrasts } = props.comparison;
  return (
    <Stack>
      <Section
        title={complete ? "Finding" : "Finding so far"}
        description={!complete && "Some runs are outstanding, so the adjusted p-values can still change."}
      >
        <Text>{verdict}</Text>
        <Notes notes={notes} />
      </Section>
      <Plots {...props} />
      <Tables {...props} />
      {contrasts.length > 0 && (
        <FiguresSection title="Tests" provenance={provenance} source={props.source} description={TEST_METHOD}>
          <ContrastTable label="Tests" contrasts={contrasts} />
        </FiguresSection>
      )}
    </Stack>
  );
}

/** `simulators` names all of the experiment's, finished or not, so that each keeps its colour. */
export function ComparisonView({ simulators }: { simulators: string[] }): ReactNode {
  return (
    <Detail query={COMPARISON}>
      {({ comparison }, source) => (
        <Comparison comparison={comparison} source={source} colorOf={(name) => seriesColor(simulators.indexOf(name))} />
      )}
    </Detail>
  );
}
