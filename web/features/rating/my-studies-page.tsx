import { useQuery } from "@apollo/client/react";
import type { ReactNode } from "react";
import { LinkButton } from "../../shared/display/link.tsx";
import { Problem } from "../../shared/display/problem.tsx";
import { Page, Section } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { Account } from "../settings/account.tsx";
import { StateBadge } from "../studies/study-state.tsx";
import { MY_DESKS } from "./rating-api.ts";

/** An annotator's home. */
export function MyStudiesPage(): ReactNode {
  const { data, error } = useQuery(MY_DESKS);
  if (!data) return <Problem message={error?.message} />;
  return (
    <Page
      title={data.myStudies.length > 0 ? "Your studies" : "No assignments"}
      description="Annotators see only what they have been asked to rate."
    >
      {data.myStudies.map(({ studyId, name, state, hasStarted, progress }) => (
        <Section
          key={studyId}
          title={name}
          badges={<StateBadge state={state} />}
          description={`${progress.rated} rated, about ${progress.remaining} to go.`}
          actions={
            (state === "OPEN" || state === "PAUSED") && (
              <LinkButton href={routes.rate(studyId)}>{hasStarted ? "Continue" : "Start"}</LinkButton>
            )
          }
        />
      ))}
      <Account />
    </Page>
  );
}
