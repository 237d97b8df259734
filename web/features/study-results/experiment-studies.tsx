import { useQuery } from "@apollo/client/react";
import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { formatCount } from "../../shared/display/format.ts";
import { LinkButton } from "../../shared/display/link.tsx";
import { Notes } from "../../shared/display/notes.tsx";
import { Problem } from "../../shared/display/problem.tsx";
import { Detail } from "../../shared/layout/detail.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { useIsLead } from "../../shared/session.ts";
import { RateYourself } from "../studies/rate-yourself.tsx";
import { StateBadge } from "../studies/study-state.tsx";
import { Contrasts } from "./contrasts.tsx";
import { RatingsTable } from "./ratings-table.tsx";
import { RESULTS } from "./results.ts";

const STUDIES = graphql(`
  query ExperimentStudies($id: ID!) {
    experiment(id: $id) { id studies { id name state isUnblinded progress { ratings plannedRatings } } }
  }
`);

type Summary = NonNullable<ResultOf<typeof STUDIES>["experiment"]>["studies"][number];

function StudySummary({ study: { id, name, state, isUnblinded, progress } }: { study: Summary }): ReactNode {
  const isLead = useIsLead();
  const source = { query: RESULTS, variables: { id } };
  const { data, error } = useQuery(RESULTS, { variables: { id }, skip: !isUnblinded });
  const results = data?.study?.results;
  const count = `${formatCount(progress.ratings)} of ${formatCount(progress.plannedRatings)} planned ratings.`;
  return (
    <>
      <Section
        title={`Human ratings: ${name}`}
        badges={<StateBadge state={state} />}
        description={isUnblinded ? count : `${count} The results appear here when the study closes.`}
        actions={
          <>
            {isLead && state === "OPEN" && <RateYourself studyId={id} />}
            <LinkButton href={routes.study(id)} variant="default">
              Go to the study
            </LinkButton>
          </>
        }
      >
        <Problem message={error?.message} />
        {results && <Text>{results.verdict}</Text>}
        <Notes notes={results?.notes ?? []} />
      </Section>
      {results && results.ratings > 0 && (
        <>
          <RatingsTable results={results} source={source} />
          <Contrasts results={results} source={source} />
        </>
      )}
    </>
  );
}

/** For an experiment's comparison page. */
export function ExperimentStudies(): ReactNode {
  return (
    <Detail query={STUDIES}>
      {({ studies }) => studies.map((study) => <StudySummary key={study.id} study={study} />)}
    </Detail>
  );
}
