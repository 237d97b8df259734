import { useQuery } from "@apollo/client/react";
import { Group, Paper, Skeleton, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { AGREEMENT_KEY } from "../../../core/studies/result-wording.ts";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { Notes } from "../../shared/display/notes.tsx";
import { Problem } from "../../shared/display/problem.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { FiguresSection } from "../comparison/figures-section.tsx";
import { pollIntervalOf, type Study } from "../studies/study.ts";
import { RatingsAndChecks } from "../tutoring/study-checks.tsx";
import { AgreementTable } from "./agreement-table.tsx";
import { Contrasts } from "./contrasts.tsx";
import { Distributions } from "./distributions.tsx";
import { Raters } from "./raters.tsx";
import { RatingFiles } from "./rating-files.tsx";
import { PublishedRatings, RatingsByCondition, RatingsTable } from "./ratings-table.tsx";
import { RESULTS, type ResultsProps } from "./results.ts";
import { SubsetControls, useSubset } from "./subset.tsx";

function Figures({ studyId, ...props }: ResultsProps & { studyId: string }): ReactNode {
  const { verdict, notes, scales, provenances, ratings } = props.results;
  if (ratings === 0) {
    const none = (
      <Paper>
        <EmptyState title="No ratings">
          Widen the subset, if you have chosen one. A closed study can also take ratings that were gathered elsewhere.
        </EmptyState>
      </Paper>
    );
    return <RatingsAndChecks studyId={studyId} ratings={none} />;
  }
  return (
    <>
      <Section title="Finding">
        <Text>{verdict}</Text>
        <Notes notes={notes} />
      </Section>
      <RatingsAndChecks
        studyId={studyId}
        ratings={
          <Stack miw={0}>
            <RatingsByCondition {...props} />
            <PublishedRatings />
          </Stack>
        }
        alone={<RatingsTable {...props} />}
      />
      <Contrasts {...props} />
      <Distributions {...props} />
      <FiguresSection
        title="Agreement"
        provenance={provenances}
        source={props.source}
        description={AGREEMENT_KEY}
        download={{ ...props.report, table: "agreement" }}
      >
        <AgreementTable agreements={scales.map(({ agreement }) => agreement)} />
      </FiguresSection>
      <Raters {...props} />
    </>
  );
}

export function ResultsView({ study }: { study: Study }): ReactNode {
  const variables = { id: study.id, subset: useSubset() };
  const { data, previousData, error } = useQuery(RESULTS, { variables, pollInterval: pollIntervalOf(study) });
  const results = (data ?? previousData)?.study?.results;
  return (
    <Stack>
      <Group justify="space-between" gap="sm">
        <SubsetControls />
        <RatingFiles study={study} hasImported={results?.provenances.includes("IMPORTED") ?? false} />
      </Group>
      <Problem title="This could not be loaded" message={error?.message} />
      {!error &&
        (results ? (
          <Figures
            studyId={study.id}
            results={results}
            source={{ query: RESULTS, variables }}
            report={{ subject: "study", ids: [study.id], subset: variables.subset }}
          />
        ) : (
          <Skeleton h={240} data-loading />
        ))}
    </Stack>
  );
}
