import { useQuery } from "@apollo/client/react";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { LinkButton } from "../../shared/display/link.tsx";
import { isUnfinished, Status } from "../../shared/display/status.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";

const OLDEST = graphql(`
  query OldestTutorTraining {
    tutorTrainings(first: 1, sort: { by: CREATED_AT }) { nodes { id name status progress experiment { id isDemo } } }
  }
`);

/** Stands in for the demo's study until there are tutors to rate. */
export function DemoTutorsInTraining(): ReactNode {
  const training = useQuery(OLDEST).data?.tutorTrainings.nodes.at(0);
  if (!training?.experiment.isDemo || !isUnfinished(training.status)) return null;
  return (
    <Section
      title="The demo's tutors are in training"
      badges={<Status of={training} />}
      description="They learn against the demo's simulator. Their blind study opens here when they are done, in a minute or two."
      actions={
        <LinkButton href={routes.tutorTraining(training.id)} variant="default">
          Watch them train
        </LinkButton>
      }
    />
  );
}
