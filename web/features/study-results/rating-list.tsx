import { Box, Group } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { formatDuration } from "../../shared/display/format.ts";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { Described } from "../../shared/table/columns.tsx";
import { ConnectionList, OLDEST_FIRST } from "../../shared/table/connection-list.tsx";
import { enumFilter, only } from "../../shared/table/list-state.ts";
import { PAGE_INFO } from "../../shared/table/use-connection.ts";
import { conditionFilter } from "../studies/items.tsx";
import type { Study } from "../studies/study.ts";
import { ASSIGNMENT, answerColumns } from "./assignment.ts";

const RATINGS = graphql(
  `query Ratings($studyId: ID!, $filter: AssignmentFilter, $sort: AssignmentSort, $first: Int, $after: String, $last: Int, $before: String) {
    assignments(studyId: $studyId, filter: $filter, sort: $sort, first: $first, after: $after, last: $last, before: $before) {
      nodes {
        ...Rating seconds corrections
        annotator { id isImported }
        item { id guidance condition { id name } position { id label } }
      }
      totalCount pageInfo { ...Paging }
    }
  }`,
  [ASSIGNMENT, PAGE_INFO],
);

const ANSWERED = ["RATED", "SKIPPED"] as const;
const STATUS = enumFilter("status", [...ANSWERED]);

export function RatingList({ study }: { study: Study }): ReactNode {
  const byCondition = conditionFilter(study);
  return (
    <Section title="Ratings and comments" description="The search looks through comments and reasons for skipping.">
      <ConnectionList
        label="ratings"
        scope="ratings"
        query={RATINGS}
        filters={[byCondition, STATUS]}
        variables={(list) => ({
          studyId: study.id,
          filter: { conditionId: list.chosen(byCondition), status: only(list.chosen(STATUS)) ?? [...ANSWERED] },
        })}
        defaultSort={OLDEST_FIRST}
        columns={[
          {
            header: "Item",
            sortBy: "CREATED_AT",
            cell: ({ item: { guidance, condition, position } }) => (
              <Box miw={200} maw={380}>
                <Described description={guidance}>
                  {position.label} · {condition?.name ?? "Attention check"}
                </Described>
              </Box>
            ),
          },
          {
            header: "Rater",
            cell: ({ annotator }) => (
              <Group gap={6} wrap="nowrap">
                {annotator.pseudonym}
                {annotator.isImported && <ProvenanceBadge provenance="IMPORTED" />}
              </Group>
            ),
          },
          ...answerColumns(study.rubric),
          {
            header: "Time",
            sortBy: "SECONDS",
            numeric: true,
            cell: ({ seconds }) => (seconds === null ? null : formatDuration(1000 * seconds)),
          },
          { header: "Corrections", numeric: true, cell: ({ corrections }) => corrections || null },
        ]}
        empty={<EmptyState title="No ratings">A closed study can import some, under Results.</EmptyState>}
      />
    </Section>
  );
}
