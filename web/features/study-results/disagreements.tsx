import { useQuery } from "@apollo/client/react";
import { Mark, Skeleton, Stack, Text } from "@mantine/core";
import { Fragment, type ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { formatDecimal } from "../../shared/display/format.ts";
import { Problem } from "../../shared/display/problem.tsx";
import { DataTable } from "../../shared/table/data-table.tsx";
import { FiguresSection } from "../comparison/figures-section.tsx";
import { ITEM, ItemCard } from "../studies/item-card.tsx";
import type { Study } from "../studies/study.ts";
import { ASSIGNMENT, type Assignment, answerColumns } from "./assignment.ts";
import { SubsetControls, useSubset } from "./subset.tsx";

const DISAGREEMENTS = graphql(
  `query Disagreements($id: ID!, $subset: RatingSubset) {
    study(id: $id) {
      id
      results(subset: $subset) {
        provenances
        disagreements { spread item { ...Item assignments { ...Rating } } }
      }
    }
  }`,
  [ITEM, ASSIGNMENT],
);

const MARKED = "color-mix(in srgb, var(--mantine-color-red-6) 18%, transparent)";

function MarkedGuidance({ sentences, assignments }: { sentences: string[]; assignments: Assignment[] }): ReactNode {
  const pieces = sentences.map((text, place) => ({
    text,
    place,
    markers: assignments.filter(({ answers }) => answers?.misleadingSentences.includes(place)),
  }));
  return (
    <Text size="sm" style={{ whiteSpace: "pre-wrap" }}>
      {pieces.map(({ text, place, markers }) =>
        markers.length === 0 ? (
          <Fragment key={place}>{text}</Fragment>
        ) : (
          <Mark key={place} bg={MARKED} c="inherit">
            {text.trimEnd()} <b>[marked by {markers.map(({ annotator }) => annotator.pseudonym).join(", ")}]</b>{" "}
          </Mark>
        ),
      )}
    </Text>
  );
}

export function Disagreements({ study }: { study: Study }): ReactNode {
  const variables = { id: study.id, subset: useSubset() };
  const { data, previousData, error } = useQuery(DISAGREEMENTS, { variables });
  const results = (data ?? previousData)?.study?.results;
  return (
    <Stack>
      <SubsetControls />
      <Problem title="This could not be loaded" message={error?.message} />
      {!results && !error && <Skeleton h={240} data-loading />}
      {results && (
        <FiguresSection
          title="Items that raters disagree on most"
          provenance={results.provenances}
          source={{ query: DISAGREEMENTS, variables }}
          description="Spread is the standard deviation of the subset's scores as a share of the scale's range, averaged over the scales. Each item is shown with all its ratings."
        >
          {results.disagreements.length === 0 && (
            <EmptyState title="No disagreements">No item has two ratings that differ.</EmptyState>
          )}
          {results.disagreements.map(({ item, spread }) => (
            <ItemCard key={item.id} item={item} aside={`Spread ${formatDecimal(spread, 2)}`}>
              <MarkedGuidance {...item} />
              <DataTable
                label={`Ratings of ${item.condition?.name} on position ${item.position.label}`}
                rows={item.assignments}
                rowKey={({ id }) => id}
                columns={[
                  { header: "Rater", narrow: true, cell: ({ annotator }) => annotator.pseudonym },
                  ...answerColumns(study.rubric),
                ]}
              />
            </ItemCard>
          ))}
        </FiguresSection>
      )}
    </Stack>
  );
}
