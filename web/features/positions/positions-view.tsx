import { NativeSelect, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { type Enum, graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { Detail } from "../../shared/layout/detail.tsx";
import { seriesColor } from "../../shared/plot/series.tsx";
import { ListFrame } from "../../shared/table/list-frame.tsx";
import { enumFilter, type Filter, useListState } from "../../shared/table/list-state.ts";
import { PAGE_INFO, useConnection } from "../../shared/table/use-connection.ts";
import { updateUrl, useUrlChoice } from "../../shared/url-state.ts";
import { FiguresSection } from "../comparison/figures-section.tsx";
import { POSITION, PositionCard } from "./position-card.tsx";

const CHOICES = graphql(`
  query PositionChoices($id: ID!) {
    experiment(id: $id) {
      id provenance
      dataset { id students { id pseudonym rating } }
      runs { id name metrics { modes { mode } } }
    }
  }
`);

const POSITIONS = graphql(
  `query Positions($experimentId: ID!, $studentId: ID!, $filter: TestRecordFilter, $first: Int, $after: String, $last: Int, $before: String) {
    testRecords(experimentId: $experimentId, studentId: $studentId, filter: $filter, first: $first, after: $after, last: $last, before: $before) {
      nodes { ...Position }
      totalCount pageInfo { ...Paging }
    }
  }`,
  [POSITION, PAGE_INFO],
);

const PAGE_SIZE = 6;

const KIND: Filter<Enum<"RecordKind">> = {
  name: "kind",
  label: "Kind of record",
  any: "Any kind",
  choices: [
    { value: "SINGLE_TURN", label: "Unaided" },
    { value: "GUIDED", label: "Guided" },
  ],
};

const AGREEMENT: Filter<"differ" | "agree"> = {
  name: "simulators",
  label: "Agreement",
  any: "Any answers",
  choices: [
    { value: "differ", label: "Simulators differ" },
    { value: "agree", label: "Simulators agree" },
  ],
};

function outcomeFilter(name: string, verb: string, simulators: string[]): Filter {
  return {
    name,
    label: `${verb} by`,
    any: `${verb} by…`,
    choices: simulators.map((value) => ({ value, label: `${verb} by ${value}` })),
  };
}

function Positions({ experiment }: { experiment: NonNullable<ResultOf<typeof CHOICES>["experiment"]> }): ReactNode {
  const { students } = experiment.dataset;
  const simulators = experiment.runs.map(({ name }) => name);
  const modes = experiment.runs.flatMap(({ metrics }) => metrics?.modes ?? []).map(({ mode }) => mode);
  const filters = {
    kind: KIND,
    mode: enumFilter("mode", [...new Set(modes)]),
    agreement: AGREEMENT,
    matchedBy: outcomeFilter("matchedBy", "Matched", simulators),
    missedBy: outcomeFilter("missedBy", "Missed", simulators),
  };
  const list = useListState("positions", Object.values(filters));
  const studentId =
    useUrlChoice(
      "student",
      students.map(({ id }) => id),
    ) ?? students[0].id;
  const agreement = list.chosen(AGREEMENT);
  const filter = {
    search: list.search || undefined,
    kind: list.chosen(KIND),
    mode: list.chosen(filters.mode),
    disagreement: agreement && agreement === "differ",
    matchedBy: list.chosen(filters.matchedBy),
    missedBy: list.chosen(filters.missedBy),
  };
  const { rows, ...frame } = useConnection({
    query: POSITIONS,
    variables: { experimentId: experiment.id, studentId, filter },
    list,
    pageSize: PAGE_SIZE,
  });

  function chooseStudent(student: string): void {
    updateUrl({ student });
    list.change({});
  }

  return (
    <FiguresSection
      title="Test positions"
      provenance={experiment.provenance}
      description="One student's test records in the order of play. The tinted squares are the opponent's last move."
    >
      <ListFrame
        label="positions"
        searched="guidance"
        list={list}
        {...frame}
        controls={
          <NativeSelect
            size="xs"
            aria-label="Student"
            data={students.map(({ id, pseudonym, rating }) => ({
              value: id,
              label: rating ? `${pseudonym}, rated ${rating}` : pseudonym,
            }))}
            value={studentId}
            onChange={(event) => chooseStudent(event.currentTarget.value)}
          />
        }
        empty={<EmptyState title="No test records">Choose another student.</EmptyState>}
      >
        <Stack gap="sm">
          {rows.map((position) => (
            <PositionCard
              key={position.key}
              position={position}
              colorOf={(name) => seriesColor(simulators.indexOf(name))}
            />
          ))}
        </Stack>
      </ListFrame>
    </FiguresSection>
  );
}

export function PositionsView(): ReactNode {
  return <Detail query={CHOICES}>{(experiment) => <Positions experiment={experiment} />}</Detail>;
}
