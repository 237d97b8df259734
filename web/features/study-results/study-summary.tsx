import { useQuery } from "@apollo/client/react";
import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { formatCount } from "../../shared/display/format.ts";
import { LinkButton } from "../../shared/display/link.tsx";
import { Notes } from "../../shared/display/notes.tsx";
import { Problem } from "../../shared/display/problem.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { useIsLead } from "../../shared/session.ts";
import { RateYourself } from "../studies/rate-yourself.tsx";
import { StateBadge } from "../studies/study-state.tsx";
import { RESULTS, type ResultsProps } from "./results.ts";

export const STUDY_SUMMARY = graphql(
  "fragment StudySummary on Study { id name state isUnblinded progress { ratings plannedRatings } }",
);

type Summary = ResultOf<typeof STUDY_SUMMARY>;

interface StudySummaryProps {
  study: Summary;
  /** The figures, for when there are ratings to show. */
  children: (figures: ResultsProps) => ReactNode;
}

function describeProgress({ state, isUnblinded, progress }: Summary): string {
  if (state === "DRAFT") return "Nobody has rated yet. The study is a draft, which a lead can open to annotators.";
  const count = `${formatCount(progress.ratings)} of ${formatCount(progress.plannedRatings)} planned ratings.`;
  return isUnblinded ? count : `${count} Rating is blind. The results appear here when the study closes.`;
}

/** A study as other pages show it. */
export function StudySummary({ study, children }: StudySummaryProps): ReactNode {
  const { id, name, state, isUnblinded } = study;
  const isLead = useIsLead();
  const variables = { id };
  const { data, error } = useQuery(RESULTS, { variables, skip: !isUnblinded });
  const results = data?.study?.results;
  return (
    <>
      <Section
        title={`Human ratings: ${name}`}
        badges={<StateBadge state={state} />}
        actions={
          <>
            {isLead && state === "OPEN" && <RateYourself studyId={id} />}
            <LinkButton href={routes.study(id)} variant="default">
              Go to the study
            </LinkButton>
          </>
        }
      >
        <Text size="sm" c="dimmed">
          {describeProgress(study)}
        </Text>
        <Problem message={error?.message} />
        {results && <Text>{results.verdict}</Text>}
        <Notes notes={results?.notes ?? []} />
      </Section>
      {results &&
        results.ratings > 0 &&
        children({ results, source: { query: RESULTS, variables }, report: { subject: "study", ids: [id] } })}
    </>
  );
}
