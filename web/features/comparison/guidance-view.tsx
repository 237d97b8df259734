import { Paper, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { DIFFERENCE_KEY, nameOf, TEST_METHOD } from "../../../core/comparison/contrast-wording.ts";
import { GUIDANCE_CONDITIONS, GUIDANCE_METHOD } from "../../../core/comparison/guidance-conditions.ts";
import type { ReportRequest } from "../../../core/reports/request.ts";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { ESTIMATE, type Estimate, Mean } from "../../shared/display/estimate.tsx";
import { countOf, formatEnum } from "../../shared/display/format.ts";
import { Link } from "../../shared/display/link.tsx";
import { Detail } from "../../shared/layout/detail.tsx";
import { routes } from "../../shared/routes.ts";
import { Described } from "../../shared/table/columns.tsx";
import { DataTable } from "../../shared/table/data-table.tsx";
import type { QuerySource } from "../../shared/table/query-link.tsx";
import type { Experiment } from "../experiments/experiment.ts";
import { useComparisonChoice, useReportRequest } from "./comparison-choice.tsx";
import { CONTRAST } from "./contrast.ts";
import { ContrastTable } from "./contrast-table.tsx";
import { DifferencePlots } from "./difference-plot.tsx";
import { FiguresSection } from "./figures-section.tsx";
import { aboutRuns } from "./run-figures.ts";

const GUIDANCE = graphql(
  `query ResponseToGuidance($id: ID!, $protocol: String, $reference: String) {
    experiment(id: $id) {
      id
      comparison(protocol: $protocol, reference: $reference) {
        protocol notes
        systems {
          id name provenance caveat
          metrics {
            responsiveness { ...Interval }
            answerStated { ...Interval }
            answerWithheld { ...Interval }
            noGuidance { ...Interval }
            shuffledGuidance { ...Interval }
            modes { mode records responsiveness { ...Interval } }
          }
        }
        controls { ...PairedDifference }
      }
    }
  }`,
  [ESTIMATE, CONTRAST],
);

type Results = NonNullable<ResultOf<typeof GUIDANCE>["experiment"]>;
type Metrics = NonNullable<Results["comparison"]["systems"][number]["metrics"]>;

interface Breakdown {
  key: string;
  label: ReactNode;
  description: string;
  of: (metrics: Metrics) => Estimate | null | undefined;
}

const CONDITIONS = GUIDANCE_CONDITIONS.map((each): Breakdown => ({ ...each, of: (metrics) => metrics[each.key] }));

function BreakdownTable({
  header,
  rows,
  systems,
}: {
  header: string;
  rows: Breakdown[];
  systems: Results["comparison"]["systems"];
}): ReactNode {
  return (
    <DataTable
      label={`Responsiveness by ${header.toLowerCase()}`}
      rows={rows}
      rowKey={({ key }) => key}
      columns={[
        { header, cell: ({ label, description }) => <Described description={description}>{label}</Described> },
        ...systems.map(({ name, metrics }) => ({
          header: name,
          numeric: true,
          cell: (row: Breakdown) => <Mean of={metrics && row.of(metrics)} />,
        })),
      ]}
    />
  );
}

interface GuidanceProps {
  experiment: Results;
  source: QuerySource;
  report: ReportRequest;
}

function Guidance({ experiment: { id, comparison }, source, report }: GuidanceProps): ReactNode {
  const { protocol, systems, controls, notes } = comparison;
  const modes = (systems.at(0)?.metrics?.modes ?? []).map(
    ({ mode, records }): Breakdown => ({
      key: mode,
      label: (
        <Link href={routes.experiment(id, { tab: "records", protocol, "records.mode": mode })}>{formatEnum(mode)}</Link>
      ),
      description: records === null ? "" : countOf(records, "record"),
      of: (metrics) => metrics.modes.find((each) => each.mode === mode)?.responsiveness,
    }),
  );
  if (modes.length === 0) {
    return (
      <Paper>
        <EmptyState title="No results on guided records">{notes.join(" ")}</EmptyState>
      </Paper>
    );
  }
  const figures = { ...aboutRuns(systems), source };
  return (
    <Stack>
      <FiguresSection
        title="Responsiveness and its controls"
        description={GUIDANCE_METHOD}
        download={{ ...report, table: "guidance" }}
        {...figures}
      >
        <BreakdownTable header="Condition" rows={CONDITIONS} systems={systems} />
      </FiguresSection>
      <FiguresSection
        title="By guidance mode"
        description="Open a mode to read its guidance beside the answers."
        download={{ ...report, table: "modes" }}
        {...figures}
      >
        <BreakdownTable header="Mode" rows={modes} systems={systems} />
      </FiguresSection>
      {controls.length > 0 && (
        <FiguresSection
          title={`Does ${systems[0].name} read the guidance?`}
          description={`${DIFFERENCE_KEY} ${TEST_METHOD}`}
          download={{ ...report, table: "controls" }}
          {...figures}
        >
          <DifferencePlots contrasts={controls} rowName={nameOf} />
          <ContrastTable label="Tests of the controls" contrasts={controls} />
        </FiguresSection>
      )}
    </Stack>
  );
}

export function GuidanceView({ experiment }: { experiment: Experiment }): ReactNode {
  const report = useReportRequest(experiment);
  return (
    <Detail query={GUIDANCE} variables={useComparisonChoice(experiment)} isBulky>
      {(results, source) => <Guidance experiment={results} source={source} report={report} />}
    </Detail>
  );
}
