import { useQuery } from "@apollo/client/react";
import { Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { Caveat } from "../../shared/display/caveat.tsx";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { ListFrame } from "../../shared/table/list-frame.tsx";
import { type Filter, useListState } from "../../shared/table/list-state.ts";
import { PAGE_INFO, pageVariables, pagingOf } from "../../shared/table/use-connection.ts";
import { FiguresSection } from "../comparison/figures-section.tsx";
import { POSITION, RolloutCard } from "./rollout-card.tsx";
import type { Training } from "./training.ts";

const STUDENTS = graphql(`
  query TutoredStudents($datasetId: ID!) {
    students(first: 1000, filter: { datasetId: $datasetId }) { nodes { id pseudonym } }
  }
`);

const ROLLOUTS = graphql(
  `query TutorRollouts($id: ID!, $studentId: ID, $search: String, $first: Int, $after: String, $last: Int, $before: String) {
    tutorTraining(id: $id) {
      id
      heldOutPositions(studentId: $studentId, search: $search, first: $first, after: $after, last: $last, before: $before) {
        nodes { ...RolledOut }
        totalCount pageInfo { ...Paging }
      }
    }
  }`,
  [POSITION, PAGE_INFO],
);

const PAGE_SIZE = 5;

export function RolloutsView({ training: { id, experiment, study, comparison } }: { training: Training }): ReactNode {
  const students = useQuery(STUDENTS, { variables: { datasetId: experiment.dataset.id } }).data?.students.nodes ?? [];
  const byStudent: Filter = {
    name: "student",
    label: "Student",
    any: "Any student",
    choices: students.map((student) => ({ value: student.id, label: student.pseudonym })),
  };
  const list = useListState("rollouts", [byStudent]);
  const variables = {
    id,
    studentId: list.chosen(byStudent),
    search: list.search || undefined,
    ...pageVariables(list, PAGE_SIZE),
  };
  const { data, previousData, error } = useQuery(ROLLOUTS, { variables });
  const positions = (data ?? previousData)?.tutorTraining?.heldOutPositions;
  const isBlind = study && study.state !== "DRAFT" && !study.isUnblinded;
  return (
    <FiguresSection
      title="Held-out rollouts"
      description="Mistakes that no tutor was trained on. The arrow in a condition's colour is the simulator's second try after its guidance. The auditor is a simulator that no tutor was trained against."
      provenance={comparison.provenance}
    >
      {isBlind && <Caveat>The positions in the study are left out while it is blind.</Caveat>}
      <ListFrame
        label="positions"
        searched="guidance"
        list={list}
        source={{ query: ROLLOUTS, variables }}
        paging={positions && pagingOf(positions, list)}
        error={error}
        empty={<EmptyState title="No rollouts to show">They appear here once the study has closed.</EmptyState>}
      >
        <Stack gap="sm">
          {positions?.nodes.map((position) => (
            <RolloutCard
              key={position.episodeId}
              position={position}
              student={students.find((student) => student.id === position.studentId)?.pseudonym}
            />
          ))}
        </Stack>
      </ListFrame>
    </FiguresSection>
  );
}
