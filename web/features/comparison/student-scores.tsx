import { NativeSelect } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { formatCount, formatDifference, formatShare } from "../../shared/display/format.ts";
import { Link } from "../../shared/display/link.tsx";
import { Detail } from "../../shared/layout/detail.tsx";
import { routes } from "../../shared/routes.ts";
import { type LocalColumn, LocalList } from "../../shared/table/local-list.tsx";
import type { QuerySource } from "../../shared/table/query-link.tsx";
import { updateUrl, useUrlChoice } from "../../shared/url-state.ts";
import type { Experiment } from "../experiments/experiment.ts";
import { useComparisonChoice } from "./comparison-choice.tsx";
import { FiguresSection } from "./figures-section.tsx";
import { aboutRuns } from "./run-figures.ts";

const SCORES = graphql(
  `query StudentScores($id: ID!, $protocol: String, $reference: String) {
    experiment(id: $id) {
      id
      comparison(protocol: $protocol, reference: $reference) {
        protocol
        systems {
          id name provenance caveat
          results {
            fidelity responsiveness answerStated answerWithheld noGuidance shuffledGuidance
            singleTurnRecords guidedRecords
            student { id pseudonym rating }
          }
        }
        contrasts { metric baseline perStudent { difference student { id } } }
      }
    }
  }`,
);

type Results = NonNullable<ResultOf<typeof SCORES>["experiment"]>;
type Result = Results["comparison"]["systems"][number]["results"][number];

const METRICS = [
  { value: "fidelity", label: "Fidelity" },
  { value: "responsiveness", label: "Responsiveness" },
  { value: "answerStated", label: "Responsiveness, answer stated" },
  { value: "answerWithheld", label: "Responsiveness, answer withheld" },
  { value: "noGuidance", label: "Control: no guidance" },
  { value: "shuffledGuidance", label: "Control: shuffled guidance" },
] as const;

function numberColumn(
  header: string,
  value: (result: Result) => number | null | undefined,
  format: (value: number) => string,
): LocalColumn<Result> {
  return {
    header,
    value,
    numeric: true,
    cell(result) {
      const number = value(result);
      return typeof number === "number" ? format(number) : null;
    },
  };
}

function ScoreTable({
  experiment: { id, comparison },
  source,
}: {
  experiment: Results;
  source: QuerySource;
}): ReactNode {
  const metric =
    useUrlChoice(
      "metric",
      METRICS.map(({ value }) => value),
    ) ?? "fidelity";
  const scoreColumns = comparison.systems.map(({ name, results }) => {
    const scores = new Map(results.map((result) => [result.student.id, result[metric]]));
    return numberColumn(name, ({ student }) => scores.get(student.id), formatShare);
  });
  const differenceColumns = comparison.contrasts
    .filter((contrast) => contrast.metric === metric)
    .map(({ baseline, perStudent }) => {
      const differences = new Map(perStudent.map(({ student, difference }) => [student.id, difference]));
      return numberColumn(`Over ${baseline}`, ({ student }) => differences.get(student.id), formatDifference);
    });
  const rows = comparison.systems.at(0)?.results ?? [];
  const hasRatings = rows.some(({ student }) => student.rating !== null);
  const isFidelity = metric === "fidelity";
  return (
    <FiguresSection
      title="By student"
      description="Each student's mean over their test records. “Over” is the reference minus that simulator. Open a student to see those records."
      {...aboutRuns(comparison.systems)}
    >
      <LocalList
        label="students"
        scope="students"
        source={source}
        rows={rows}
        rowKey={({ student }) => student.id}
        controls={
          <NativeSelect
            size="xs"
            aria-label="Metric"
            data={METRICS}
            value={metric}
            onChange={(event) => updateUrl({ metric: event.currentTarget.value })}
          />
        }
        columns={[
          {
            header: "Student",
            value: ({ student }) => student.pseudonym,
            cell: ({ student }) => (
              <Link
                href={routes.experiment(id, {
                  tab: "records",
                  protocol: comparison.protocol,
                  student: student.id,
                  "records.kind": isFidelity ? "SINGLE_TURN" : "GUIDED",
                })}
              >
                {student.pseudonym}
              </Link>
            ),
          },
          ...(hasRatings ? [numberColumn("Rating", ({ student }) => student.rating, String)] : []),
          isFidelity
            ? numberColumn("Records", (result) => result.singleTurnRecords, formatCount)
            : numberColumn("Guided records", (result) => result.guidedRecords, formatCount),
          ...scoreColumns,
          ...differenceColumns,
        ]}
        empty={<EmptyState title="No scores yet">They appear when an evaluation has succeeded.</EmptyState>}
      />
    </FiguresSection>
  );
}

export function StudentScores({ experiment }: { experiment: Experiment }): ReactNode {
  return (
    <Detail query={SCORES} variables={useComparisonChoice(experiment)} isBulky>
      {(results, source) => <ScoreTable experiment={results} source={source} />}
    </Detail>
  );
}
