import { useQuery } from "@apollo/client/react";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { Link } from "../../shared/display/link.tsx";
import { Notes } from "../../shared/display/notes.tsx";
import { routes } from "../../shared/routes.ts";
import { AutomaticChecks, Confounds, SideBySide } from "./check-sections.tsx";
import { CHECKED_TRAINING } from "./checks.ts";

const STUDY_CHECKS = graphql(
  `query StudyChecks($studyId: ID!) {
    tutorTrainings(first: 1, filter: { studyId: $studyId }) { nodes { ...CheckedTraining } }
  }`,
  [CHECKED_TRAINING],
);

interface StudyChecksProps {
  studyId: string;
  ratings: ReactNode;
  /** What a study that no training drafted shows instead. */
  alone?: ReactNode;
}

/** A study's ratings, beside the automatic checks of the training that drafted it. */
export function RatingsAndChecks({ studyId, ratings, alone = ratings }: StudyChecksProps): ReactNode {
  const variables = { studyId };
  const training = useQuery(STUDY_CHECKS, { variables }).data?.tutorTrainings.nodes.at(0);
  if (!training) return alone;
  return (
    <>
      <Confounds training={training} />
      <SideBySide training={training}>
        {ratings}
        <AutomaticChecks training={training} source={{ query: STUDY_CHECKS, variables }}>
          <Notes notes={training.comparison.notes} />
          <Link href={routes.tutorTraining(training.id)}>From the training “{training.name}”</Link>
        </AutomaticChecks>
      </SideBySide>
    </>
  );
}
