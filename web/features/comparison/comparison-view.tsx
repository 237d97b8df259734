import { Grid, SimpleGrid, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { DIFFERENCE_KEY, TEST_METHOD } from "../../../core/comparison/contrast-wording.ts";
import type { ReportRequest } from "../../../core/reports/request.ts";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { Notes } from "../../shared/display/notes.tsx";
import { DOMAINS, type Domain } from "../../shared/domains.ts";
import { Detail } from "../../shared/layout/detail.tsx";
import { Section } from "../../shared/layout/page.tsx";
import type { QuerySource } from "../../shared/table/query-link.tsx";
import { colorsOf, type Experiment } from "../experiments/experiment.ts";
import { COMPACT_NOTE } from "../simulators/family.ts";
import { FidelityDetail } from "../simulators/fidelity-detail.tsx";
import { useComparisonChoice, useReportRequest } from "./comparison-choice.tsx";
import { CONTRAST } from "./contrast.ts";
import { ContrastTable } from "./contrast-table.tsx";
import { DifferencePlots } from "./difference-plot.tsx";
import { FiguresSection } from "./figures-section.tsx";
import { MetricPlot } from "./metric-plot.tsx";
import { PUBLISHED, PublishedSection } from "./published-section.tsx";
import { aboutRuns, RUN_FIGURES } from "./run-figures.ts";
import { RunTable } from "./run-table.tsx";

const COMPARISON = graphql(
  `query Comparison($id: ID!, $protocol: String, $reference: String) {
    experiment(id: $id) {
      id
      comparison(protocol: $protocol, reference: $reference) {
        protocol complete verdict notes
        systems { ...RunFigures }
        unpaired { reason run { ...RunFigures } }
        contrasts { ...PairedDifference onlySystemHad onlyBaselineHad }
        published { ...Published }
      }
    }
  }`,
  [RUN_FIGURES, CONTRAST, PUBLISHED],
);

interface ComparisonProps {
  comparison: NonNullable<ResultOf<typeof COMPARISON>["experiment"]>["comparison"];
  domain: Domain;
  source: QuerySource;
  report: ReportRequest;
  colorOf: (simulator: string) => string;
}

function Plots({ comparison: { systems, contrasts }, domain, colorOf }: ComparisonProps): ReactNode {
  const plotted = systems.flatMap(({ name, metrics }) =>
    metrics?.fidelity
      ? [{ name, color: colorOf(name), fidelity: metrics.fidelity, responsiveness: metrics.responsiveness }]
      : [],
  );
  return (
    <SimpleGrid cols={{ base: 1, lg: contrasts.length > 0 ? 2 : 1 }}>
      <FiguresSection
        title="Fidelity and responsiveness"
        description={`${DOMAINS[domain].fidelity} Responsiveness is finding the correction after guidance. Bars are 95% intervals.`}
        {...aboutRuns(systems)}
      >
        <MetricPlot systems={plotted} />
      </FiguresSection>
      {contrasts.length > 0 && (
        <FiguresSection
          title={`${contrasts[0].system} minus each other simulator`}
          description={DIFFERENCE_KEY}
          {...aboutRuns(systems)}
        >
          <DifferencePlots contrasts={contrasts} rowName={({ baseline }) => baseline} />
        </FiguresSection>
      )}
    </SimpleGrid>
  );
}

function Tables({ comparison: { protocol, systems, published }, source, report, colorOf }: ComparisonProps): ReactNode {
  // Runs are paired only if they share a checker.
  const [{ checker }] = systems;
  const method = [
    `Means over n students, with 95% intervals, scored under ${protocol}.`,
    checker && `Errors were found by ${checker}.`,
    systems.some(({ simulator }) => simulator.family === "COMPACT") && COMPACT_NOTE,
  ];
  return (
    <Grid align="stretch">
      <Grid.Col span={{ base: 12, lg: 7.5 }} display="grid">
        <FiguresSection
          title="Simulators"
          provenance={aboutRuns(systems).provenance}
          source={source}
          download={{ ...report, table: "simulators" }}
          description={method.filter(Boolean).join(" ")}
        >
          <RunTable label="Simulators" runs={systems} colorOf={colorOf} />
        </FiguresSection>
      </Grid.Col>
      <Grid.Col span={{ base: 12, lg: 4.5 }} display="grid">
        <PublishedSection tables={[published]} source={source} />
      </Grid.Col>
    </Grid>
  );
}

/** Children go below the scores. */
function Comparison(props: ComparisonProps & { children: ReactNode }): ReactNode {
  const { comparison, source, report, colorOf } = props;
  const { complete, verdict, notes, systems, contrasts } = comparison;
  const unpaired = comparison.unpaired.map(({ run, reason }) => ({ ...run, reason }));
  return (
    <Stack>
      <Section
        title={complete ? "Finding" : "Finding so far"}
        description={!complete && "Some runs are outstanding, so the adjusted p-values can still change."}
      >
        <Text>{verdict}</Text>
        <Notes notes={notes} />
      </Section>
      {systems.length > 0 && (
        <>
          <Plots {...props} />
          <Tables {...props} />
          {props.children}
        </>
      )}
      {unpaired.length > 0 && (
        <FiguresSection
          title="Not comparable"
          provenance={aboutRuns(unpaired).provenance}
          source={source}
          download={{ ...report, table: "not-comparable" }}
          description="These were not measured in the same way, so they are in no plot and no test."
        >
          <RunTable label="Not comparable" runs={unpaired} colorOf={colorOf} />
        </FiguresSection>
      )}
      {contrasts.length > 0 && (
        <FiguresSection
          title="Tests"
          source={source}
          download={{ ...report, table: "tests" }}
          description={TEST_METHOD}
          {...aboutRuns(systems)}
        >
          <ContrastTable label="Tests" contrasts={contrasts} />
        </FiguresSection>
      )}
    </Stack>
  );
}

export function ComparisonView({ experiment }: { experiment: Experiment }): ReactNode {
  const { domain } = experiment.dataset;
  const report = useReportRequest(experiment);
  return (
    <Detail query={COMPARISON} variables={useComparisonChoice(experiment)} isBulky>
      {({ comparison }, source) => (
        <Comparison
          comparison={comparison}
          domain={domain}
          source={source}
          report={report}
          colorOf={colorsOf(experiment)}
        >
          <FidelityDetail experiment={experiment} />
        </Comparison>
      )}
    </Detail>
  );
}
