import { NativeSelect, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { DOMAINS } from "../../shared/domains.ts";
import { Detail } from "../../shared/layout/detail.tsx";
import { ListFrame } from "../../shared/table/list-frame.tsx";
import { enumFilter, type Filter, useListState } from "../../shared/table/list-state.ts";
import { PAGE_INFO, useConnection } from "../../shared/table/use-connection.ts";
import { updateUrl, useUrlChoice } from "../../shared/url-state.ts";
import { useComparisonChoice } from "../comparison/comparison-choice.tsx";
import { FiguresSection } from "../comparison/figures-section.tsx";
import { aboutRuns } from "../comparison/run-figures.ts";
import { colorsOf, type Experiment, simulatorsOf } from "../experiments/experiment.ts";
import { Card, KIND } from "./any-card.tsx";
import { TEST_RECORD } from "./test-record.ts";

const CHOICES = graphql(`
  query RecordChoices($id: ID!) {
    experiment(id: $id) {
      id
      dataset { id students { id pseudonym rating } }
      runs { id metrics { modes { mode } } }
    }
  }
`);

const RECORDS = graphql(
  `query TestRecords($experimentId: ID!, $studentId: ID!, $protocol: String, $filter: TestRecordFilter, $first: Int, $after: String, $last: Int, $before: String) {
    testRecords(experimentId: $experimentId, studentId: $studentId, protocol: $protocol, filter: $filter, first: $first, after: $after, last: $last, before: $before) {
      nodes { ...AnsweredRecord }
      totalCount pageInfo { ...Paging }
    }
  }`,
  [TEST_RECORD, PAGE_INFO],
);

const PAGE_SIZE = 6;

const LEGENDS = {
  CHESS: "The tinted squares are the opponent's last move.",
  L2: "Marks are what the grammar checker found: wavy for spelling, solid for grammar and dotted for the rest.",
  MATH: "A tick marks the student's own answer, or after guidance the correction.",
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

interface RecordsProps {
  experiment: Experiment;
  choices: NonNullable<ResultOf<typeof CHOICES>["experiment"]>;
}

function Records({ experiment, choices }: RecordsProps): ReactNode {
  const { domain } = experiment.dataset;
  const { problems } = DOMAINS[domain];
  const { students } = choices.dataset;
  const { protocol } = useComparisonChoice(experiment);
  const simulators = simulatorsOf(experiment);
  const modes = choices.runs.flatMap(({ metrics }) => metrics?.modes ?? []).map(({ mode }) => mode);
  const filters = {
    kind: KIND,
    mode: enumFilter("mode", [...new Set(modes)]),
    agreement: AGREEMENT,
    matchedBy: outcomeFilter("matchedBy", "Matched", simulators),
    missedBy: outcomeFilter("missedBy", "Missed", simulators),
  };
  const list = useListState("records", Object.values(filters));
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
    query: RECORDS,
    variables: { experimentId: experiment.id, studentId, protocol, filter },
    list,
    pageSize: PAGE_SIZE,
  });

  const answered = experiment.runs.filter(({ status, job }) => status === "SUCCEEDED" && job);
  const { provenance, caveats } = aboutRuns(answered);
  const scoredOtherwise = answered
    .filter(({ name }) => !answered.some((run) => run.name === name && run.protocol === protocol))
    .map((run) => `${run.name} is shown as it was scored under ${run.protocol}.`);

  function chooseStudent(student: string): void {
    updateUrl({ student });
    list.change({});
  }

  return (
    <FiguresSection
      title={`Test ${problems}`}
      description={`One student's test records, in order. ${LEGENDS[domain]}`}
      provenance={provenance}
      caveats={[...caveats, ...scoredOtherwise]}
    >
      <ListFrame
        label={problems}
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
          {rows.map((record) => (
            <Card key={`${studentId} ${record.key}`} record={record} colorOf={colorsOf(experiment)} />
          ))}
        </Stack>
      </ListFrame>
    </FiguresSection>
  );
}

export function TestRecordsView({ experiment }: { experiment: Experiment }): ReactNode {
  return <Detail query={CHOICES}>{(choices) => <Records experiment={experiment} choices={choices} />}</Detail>;
}
