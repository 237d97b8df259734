"use client";

import { useMutation } from "@apollo/client/react";
import { Paper, Text } from "@mantine/core";
import { useInterval } from "@mantine/hooks";
import type { ReactNode } from "react";
import { refreshQueries } from "../../shared/api/client.ts";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { Facts } from "../../shared/display/facts.tsx";
import { formatBytes, formatTime } from "../../shared/display/format.ts";
import { Link } from "../../shared/display/link.tsx";
import { Notes } from "../../shared/display/notes.tsx";
import { Status } from "../../shared/display/status.tsx";
import { DOMAINS } from "../../shared/domains.ts";
import { ConfirmButton } from "../../shared/form/confirm-button.tsx";
import { Detail } from "../../shared/layout/detail.tsx";
import { Page, Section } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { DataTable } from "../../shared/table/data-table.tsx";
import { ErasureState } from "./erasures-page.tsx";
import { describeMentions, HOLDING, Holdings } from "./holdings.tsx";
import { ErasureNotice } from "./notice.tsx";

const ERASURE = graphql(
  `query Erasure($id: ID!) {
    erasure(id: $id) {
      id createdAt domain requestedBy completedAt liftedAt uploads freedBytes outOfReach
      scrubbed { place rows } holdings { ...HoldingCounts } jobs { id name status progress dataset { id name } }
    }
  }`,
  [HOLDING],
);
const LIFT = graphql("mutation LiftErasure($id: ID!) { liftErasure(id: $id) { id } }");

type Erasure = NonNullable<ResultOf<typeof ERASURE>["erasure"]>;

const POLL_INTERVAL_MS = 1000;

function UnderWay({ jobs }: Pick<Erasure, "jobs">): ReactNode {
  useInterval(() => void refreshQueries(["Erasure"]), POLL_INTERVAL_MS, { autoInvoke: true });
  return (
    <Section
      title="Under way"
      description="It goes on if you leave, and after a restart. A job that failed or was cancelled has to be retried."
    >
      <DataTable
        label="jobs"
        rows={jobs}
        rowKey={({ id }) => id}
        columns={[
          { header: "Job on", cell: ({ id, dataset }) => <Link href={routes.job(id)}>{dataset.name}</Link> },
          { header: "Status", cell: (job) => <Status of={job} /> },
        ]}
      />
    </Section>
  );
}

function LiftButton({ id }: Pick<Erasure, "id">): ReactNode {
  const [lift] = useMutation(LIFT);
  return (
    <ConfirmButton
      label="Lift"
      question="Let imports take this name again?"
      onConfirm={() => lift({ variables: { id } })}
    >
      Do this only if the person has agreed to return, or the name is now someone else’s. Nothing is restored.
    </ConfirmButton>
  );
}

function Receipt({ erasure }: { erasure: Erasure }): ReactNode {
  const { id, completedAt, liftedAt, holdings } = erasure;
  return (
    <Page
      title="Erasure receipt"
      parent={{ label: "Erasures", href: routes.erasures }}
      badges={<ErasureState of={erasure} />}
      description={liftedAt ? "Imports take this name again." : "Later imports leave this person out."}
      actions={completedAt && !liftedAt && <LiftButton id={id} />}
    >
      {holdings.map(
        ({ dataset }) => dataset && <ErasureNotice key={dataset.id} datasetId={dataset.id} onlyIfWaiting />,
      )}
      <Paper p="md">
        <Facts
          facts={{
            Receipt: id,
            Domain: DOMAINS[erasure.domain].name,
            Requested: `${formatTime(erasure.createdAt)}, by ${erasure.requestedBy}`,
            Completed: completedAt && formatTime(completedAt),
            Lifted: liftedAt && formatTime(liftedAt),
            "Uploaded files deleted": erasure.uploads,
            "Space freed": completedAt && formatBytes(erasure.freedBytes),
            "Name replaced in": describeMentions(erasure.scrubbed ?? []) || null,
          }}
        />
      </Paper>
      {!completedAt && <UnderWay jobs={erasure.jobs} />}
      <Section title="Removed">
        {holdings.length > 0 ? (
          <Holdings holdings={holdings} />
        ) : (
          <Text size="sm">{completedAt ? "No dataset held this person." : "Nothing yet."}</Text>
        )}
      </Section>
      <Section title="Out of the lab’s reach" description="These are for you to see to.">
        <Notes notes={erasure.outOfReach} />
      </Section>
    </Page>
  );
}

export function ErasurePage(): ReactNode {
  return <Detail query={ERASURE}>{(erasure) => <Receipt erasure={erasure} />}</Detail>;
}
