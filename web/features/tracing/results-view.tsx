import { Grid, NativeSelect, SimpleGrid, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { nameOf } from "../../../core/comparison/contrast-wording.ts";
import type { ReportRequest } from "../../../core/reports/request.ts";
import { formatFine, METRICS, TRACING_TEST_METHOD, tracingContrasts } from "../../../core/tracing/wording.ts";
import { formatCount } from "../../shared/display/format.ts";
import { Notes } from "../../shared/display/notes.tsx";
import { Detail } from "../../shared/layout/detail.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { Described } from "../../shared/table/columns.tsx";
import { DataTable } from "../../shared/table/data-table.tsx";
import type { QuerySource } from "../../shared/table/query-link.tsx";
import { updateUrl, useUrlChoice } from "../../shared/url-state.ts";
import { ContrastTable } from "../comparison/contrast-table.tsx";
import { DifferencePlots } from "../comparison/difference-plot.tsx";
import { FiguresSection } from "../comparison/figures-section.tsx";
import { FoldMean } from "./fold-mean.tsx";
import { ModelLabel } from "./model-legend.tsx";
import { RESULTS, type Results, type System } from "./results.ts";
import { AucPlot, CalibrationPlots } from "./score-plots.tsx";
import { type Tracing, testedModels } from "./tracing.ts";

interface ResultsProps {
  results: Results;
  source: QuerySource;
  report: ReportRequest;
}

function Models({ results: { systems, provenance }, source, report }: ResultsProps): ReactNode {
  const answers = formatCount(systems[0].metrics?.answers ?? 0);
  return (
    <FiguresSection
      title="Models"
      description={`Mean ± SD over ${systems[0].folds.length} folds, and under it the 95% interval over n students, on ${answers} answers.`}
      download={{ ...report, table: "models" }}
      provenance={provenance}
      source={source}
    >
      <DataTable
        label="Models"
        rows={systems}
        rowKey={({ id }) => id}
        columns={[
          {
            header: "Model",
            cell: ({ name, description }) => (
              <Described description={description} whole>
                <ModelLabel model={name} />
              </Described>
            ),
          },
          ...METRICS.map(({ key, name }) => ({
            header: name,
            numeric: true,
            cell: ({ metrics }: System) => <FoldMean of={metrics?.[key]} />,
          })),
        ]}
      />
    </FiguresSection>
  );
}

function Published({ results: { published }, source }: ResultsProps): ReactNode {
  return (
    <FiguresSection
      title="The paper"
      description="For orientation only."
      provenance={published.provenance}
      source={source}
    >
      <DataTable
        label="Published figures"
        rows={published.rows}
        rowKey={({ dataset, model }) => `${dataset} ${model}`}
        columns={[
          {
            header: "Model",
            cell: ({ dataset, model }) => (
              <>
                {model}
                <Text size="xs" c="dimmed">
                  {dataset}
                </Text>
              </>
            ),
          },
          { header: "AUC", numeric: true, cell: ({ auc, sd }) => `${formatFine(auc)} ± ${formatFine(sd)}` },
        ]}
      />
      <Text size="xs" c="dimmed">
        {published.source}
      </Text>
    </FiguresSection>
  );
}

function Figures(props: ResultsProps): ReactNode {
  const { results, source, report } = props;
  const { provenance, systems } = results;
  const contrasts = tracingContrasts(results.contrasts);
  return (
    <>
      <SimpleGrid cols={{ base: 1, lg: contrasts.length > 0 ? 2 : 1 }}>
        <FiguresSection
          title="AUC on students who were held out"
          description="Small dots are folds. The large dot is their mean, with its 95% interval over students."
          provenance={provenance}
        >
          <AucPlot systems={systems} />
        </FiguresSection>
        {contrasts.length > 0 && (
          <FiguresSection
            title="Paired differences"
            description="On the same students, so narrower than each model's own interval. A dot is filled if it can be told from noise."
            provenance={provenance}
          >
            <DifferencePlots contrasts={contrasts.filter(({ metric }) => metric === "auc")} rowName={nameOf} />
          </FiguresSection>
        )}
      </SimpleGrid>
      <Grid align="stretch">
        <Grid.Col span={{ base: 12, lg: 8 }} display="grid">
          <Models {...props} />
        </Grid.Col>
        <Grid.Col span={{ base: 12, lg: 4 }} display="grid">
          <Published {...props} />
        </Grid.Col>
      </Grid>
      <FiguresSection
        title="Calibration"
        description="Answers in ten groups by their predicted chance. On the dashed line a chance means what it says. Larger dots hold more answers."
        provenance={provenance}
        source={source}
      >
        <CalibrationPlots systems={systems} />
      </FiguresSection>
      {contrasts.length > 0 && (
        <FiguresSection
          title="Tests"
          description={TRACING_TEST_METHOD}
          download={{ ...report, table: "tests" }}
          provenance={provenance}
          source={source}
        >
          <ContrastTable label="Tests" contrasts={contrasts} />
        </FiguresSection>
      )}
    </>
  );
}

export function ResultsView({ tracing }: { tracing: Tracing }): ReactNode {
  const models = testedModels(tracing);
  const reference = useUrlChoice("reference", models);
  const report: ReportRequest = { subject: "tracing", ids: [tracing.id], reference };
  const choice = models.length > 1 && (
    <NativeSelect
      size="xs"
      label="Reference"
      data={models}
      value={reference ?? models[0]}
      onChange={(event) => updateUrl({ reference: event.currentTarget.value })}
      w={160}
    />
  );
  return (
    <>
      {choice}
      <Detail query={RESULTS} variables={{ reference }}>
        {({ comparison }, source) => (
          <Stack>
            <Section
              title={comparison.complete ? "Finding" : "Finding so far"}
              description={
                !comparison.complete && "Some runs are outstanding, so the adjusted p-values can still change."
              }
            >
              <Text>{comparison.verdict}</Text>
              <Notes notes={comparison.notes} />
            </Section>
            {comparison.systems.length > 0 && <Figures results={comparison} source={source} report={report} />}
          </Stack>
        )}
      </Detail>
    </>
  );
}
