import { useQuery } from "@apollo/client/react";
import { Badge, NativeSelect, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { ESTIMATE, Mean } from "../../shared/display/estimate.tsx";
import { formatEnum } from "../../shared/display/format.ts";
import { Problem } from "../../shared/display/problem.tsx";
import type { Domain } from "../../shared/domains.ts";
import { DataTable } from "../../shared/table/data-table.tsx";
import { updateUrl, useUrlChoice } from "../../shared/url-state.ts";
import { FiguresSection } from "../comparison/figures-section.tsx";
import { findingOf, highestOf, type Standing } from "./mode-finding.ts";

const MODES = graphql(
  `query BestModes($studentId: ID!, $domain: Domain!) {
    studentResults(first: 200, filter: { studentId: $studentId }, sort: { by: CREATED_AT, direction: DESC }) {
      nodes {
        id
        run { id name protocol provenance caveat experiment { id name sweep { id } } }
        rankedModes { mode isBehind responsiveness { ...Interval } }
      }
    }
    guidanceModes(first: 1000, filter: { domain: $domain }) { nodes { id key name statesAnswer } }
  }`,
  [ESTIMATE],
);

type Ranked = ResultOf<typeof MODES>["studentResults"]["nodes"][number]["rankedModes"][number];

function ModeTable({ standings }: { standings: (Ranked & Standing)[] }): ReactNode {
  const highest = highestOf(standings);
  return (
    <DataTable
      label="Responsiveness by mode"
      rows={standings}
      rowKey={({ mode }) => mode}
      columns={[
        { header: "Mode", cell: ({ name }) => name },
        {
          header: "Answer",
          cell: ({ statesAnswer }) => (statesAnswer === undefined ? null : statesAnswer ? "Stated" : "Withheld"),
        },
        { header: "Responsiveness", numeric: true, cell: ({ responsiveness }) => <Mean of={responsiveness} /> },
        {
          header: "Standing",
          numeric: true,
          cell: (standing) =>
            highest.includes(standing) ? (
              <Badge color="teal">Highest</Badge>
            ) : (
              <Badge color={standing.isBehind ? "gray" : "indigo"}>
                {standing.isBehind ? "Behind" : "Within noise"}
              </Badge>
            ),
        },
      ]}
    />
  );
}

/** Draws nothing until a simulator has been scored on the student's guided records. */
export function BestModes({ studentId, domain }: { studentId: string; domain: Domain }): ReactNode {
  const variables = { studentId, domain };
  const { data, error } = useQuery(MODES, { variables });
  const results = data?.studentResults.nodes.filter(({ rankedModes }) => rankedModes.length > 0) ?? [];
  const runId = useUrlChoice(
    "run",
    results.map(({ run }) => run.id),
  );
  const usual = results.find(({ run }) => run.name === "studentsim" && !run.experiment.sweep) ?? results.at(0);
  const result = results.find(({ run }) => run.id === runId) ?? usual;
  if (!result) return <Problem message={error?.message} />;
  const standings = result.rankedModes.map((ranked) => {
    const known = data?.guidanceModes.nodes.find(({ key }) => key === ranked.mode);
    return { ...ranked, name: known?.name ?? formatEnum(ranked.mode), statesAnswer: known?.statesAnswer };
  });
  return (
    <FiguresSection
      title="Best guidance mode"
      description="The share of n guided test records on which the simulator reaches the correction, with 95% intervals. It describes the simulator, and has not been tried on the student."
      provenance={result.run.provenance}
      caveats={result.run.caveat ? [result.run.caveat] : []}
      source={{ query: MODES, variables }}
    >
      <NativeSelect
        size="xs"
        maw={420}
        aria-label="Run"
        data={results.map(({ run }) => ({
          value: run.id,
          label: `${run.name} in ${run.experiment.name} (${run.protocol})`,
        }))}
        value={result.run.id}
        onChange={(event) => updateUrl({ run: event.currentTarget.value })}
      />
      <Text size="sm">{findingOf(standings)}</Text>
      <ModeTable standings={standings} />
    </FiguresSection>
  );
}
