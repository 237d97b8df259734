import type { ReactNode } from "react";
import { FIDELITY_PARTS, PART_NAMES } from "../../../core/fidelity-parts.ts";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { ESTIMATE, Mean } from "../../shared/display/estimate.tsx";
import { countOf } from "../../shared/display/format.ts";
import { Detail } from "../../shared/layout/detail.tsx";
import { Described } from "../../shared/table/columns.tsx";
import { DataTable } from "../../shared/table/data-table.tsx";
import type { QuerySource } from "../../shared/table/query-link.tsx";
import { useComparisonChoice, useReportRequest } from "../comparison/comparison-choice.tsx";
import { FiguresSection } from "../comparison/figures-section.tsx";
import { aboutRuns } from "../comparison/run-figures.ts";
import type { Experiment } from "../experiments/experiment.ts";

const FIDELITY_DETAIL = graphql(
  `query FidelityDetail($id: ID!, $protocol: String, $reference: String) {
    experiment(id: $id) {
      id
      comparison(protocol: $protocol, reference: $reference) {
        systems {
          id name provenance caveat
          metrics {
            topThree { ...Interval }
            logLikelihood { ...Interval }
            breakdown { part records fidelity { ...Interval } }
          }
        }
      }
    }
  }`,
  [ESTIMATE],
);

type Systems = NonNullable<ResultOf<typeof FIDELITY_DETAIL>["experiment"]>["comparison"]["systems"];
type Metrics = NonNullable<Systems[number]["metrics"]>;

interface Figure {
  label: string;
  description: string;
  cell: (metrics: Metrics) => ReactNode;
}

const FROM_PROBABILITIES: Figure[] = [
  {
    label: "Top 3",
    description: "The student's answer is among the three likeliest",
    cell: ({ topThree }) => <Mean of={topThree} />,
  },
  {
    label: "Log-likelihood",
    description: "Of the student's answer. Nearer to 0 is better",
    cell: ({ logLikelihood }) => <Mean of={logLikelihood} />,
  },
];

interface FiguresProps {
  experiment: Experiment;
  systems: Systems;
  source: QuerySource;
}

function Figures({ experiment, systems, source }: FiguresProps): ReactNode {
  const request = useReportRequest(experiment);
  const measured = systems.flatMap(({ metrics }) => metrics?.breakdown ?? []);
  const parts = PART_NAMES.flatMap((name): Figure[] => {
    const { label, description } = FIDELITY_PARTS[name];
    const first = measured.find(({ part }) => part === name);
    const cell: Figure["cell"] = ({ breakdown }) => <Mean of={breakdown.find(({ part }) => part === name)?.fidelity} />;
    return first ? [{ label, description: `${description}: ${countOf(first.records, "move")}`, cell }] : [];
  });
  const rows = [...(systems.some(({ metrics }) => metrics?.topThree) ? FROM_PROBABILITIES : []), ...parts];
  if (rows.length === 0) return null;
  return (
    <FiguresSection
      title="Fidelity in detail"
      description="Means over n students, with 95% intervals. A dash is a figure that was not measured."
      {...aboutRuns(systems)}
      source={source}
      download={{ ...request, table: "fidelity" }}
    >
      <DataTable
        label="Fidelity in detail"
        rows={rows}
        rowKey={({ label }) => label}
        columns={[
          {
            header: "Figure",
            cell: ({ label, description }) => <Described description={description}>{label}</Described>,
          },
          ...systems.map(({ name, metrics }) => ({
            header: name,
            numeric: true,
            cell: ({ cell }: Figure) => metrics && cell(metrics),
          })),
        ]}
      />
    </FiguresSection>
  );
}

export function FidelityDetail({ experiment }: { experiment: Experiment }): ReactNode {
  return (
    <Detail query={FIDELITY_DETAIL} variables={useComparisonChoice(experiment)}>
      {({ comparison }, source) => <Figures experiment={experiment} systems={comparison.systems} source={source} />}
    </Detail>
  );
}
