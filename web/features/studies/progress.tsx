import { useQuery } from "@apollo/client/react";
import { Progress, SimpleGrid } from "@mantine/core";
import type { ReactNode } from "react";
import { AGREEMENT_KEY } from "../../../core/studies/result-wording.ts";
import { graphql } from "../../shared/api/graphql.ts";
import { Facts } from "../../shared/display/facts.tsx";
import { formatCount } from "../../shared/display/format.ts";
import { Problem } from "../../shared/display/problem.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { QueryLink } from "../../shared/table/query-link.tsx";
import { AGREEMENT, AgreementTable } from "../study-results/agreement-table.tsx";
import { pollIntervalOf, type Study } from "./study.ts";

const PROGRESS = graphql(
  `query StudyProgress($id: ID!) {
    study(id: $id) {
      id
      progress { ratings plannedRatings items fullyRatedItems positions inHand skips }
      agreement { ...Alpha }
    }
  }`,
  [AGREEMENT],
);

/** All that can be seen of the ratings while a study is blind. */
export function StudyProgress({ study }: { study: Study }): ReactNode {
  const variables = { id: study.id };
  const { data, error } = useQuery(PROGRESS, { variables, pollInterval: pollIntervalOf(study) });
  if (!data?.study) return <Problem message={error?.message} />;
  const { progress, agreement } = data.study;
  return (
    <SimpleGrid cols={{ base: 1, md: 2 }}>
      <Section
        title="Progress"
        description={!study.isUnblinded && "Ratings and results stay hidden until the study closes."}
      >
        <Progress value={(100 * progress.ratings) / Math.max(1, progress.plannedRatings)} aria-label="Ratings so far" />
        <Facts
          facts={{
            Ratings: `${formatCount(progress.ratings)} of ${formatCount(progress.plannedRatings)}`,
            "Fully rated items": `${formatCount(progress.fullyRatedItems)} of ${formatCount(progress.items)}`,
            Positions: formatCount(progress.positions),
            "In hand now": formatCount(progress.inHand),
            Skips: formatCount(progress.skips),
          }}
        />
      </Section>
      <Section
        title="Agreement so far"
        description={AGREEMENT_KEY}
        actions={<QueryLink label="the agreement" source={{ query: PROGRESS, variables }} />}
      >
        <AgreementTable agreements={agreement} />
      </Section>
    </SimpleGrid>
  );
}
