import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { formatEnum } from "../../shared/display/format.ts";
import { Link, LinkButton } from "../../shared/display/link.tsx";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";
import { STATUS_FILTER, Status } from "../../shared/display/status.tsx";
import { routes } from "../../shared/routes.ts";
import { useIsLead } from "../../shared/session.ts";
import { CREATED, Described } from "../../shared/table/columns.tsx";
import { ConnectionList, NEWEST_FIRST } from "../../shared/table/connection-list.tsx";
import { only } from "../../shared/table/list-state.ts";
import { PAGE_INFO } from "../../shared/table/use-connection.ts";

const TRAININGS = graphql(
  `query TutorTrainings($filter: TutorTrainingFilter, $sort: TutorTrainingSort, $first: Int, $after: String, $last: Int, $before: String) {
    tutorTrainings(filter: $filter, sort: $sort, first: $first, after: $after, last: $last, before: $before) {
      nodes {
        id name status progress createdAt
        experiment { id name provenance }
        conditions { id name }
        study { id state }
      }
      totalCount pageInfo { ...Paging }
    }
  }`,
  [PAGE_INFO],
);

export function TrainTutorsButton({ experimentId }: { experimentId?: string }): ReactNode {
  if (!useIsLead()) return null;
  return (
    <LinkButton
      href={experimentId ? routes.newTutorsFor(experimentId) : routes.newTutors}
      leftSection={<Plus size={14} />}
    >
      Train tutors
    </LinkButton>
  );
}

export function TrainingList({ experimentId }: { experimentId?: string }): ReactNode {
  const isLead = useIsLead();
  return (
    <ConnectionList
      label="trainings"
      scope={experimentId && "trainings"}
      query={TRAININGS}
      filters={[STATUS_FILTER]}
      variables={(list) => ({ filter: { experimentId, status: only(list.chosen(STATUS_FILTER)) } })}
      defaultSort={NEWEST_FIRST}
      columns={[
        {
          header: "Training",
          sortBy: "NAME",
          cell: ({ id, name, conditions }) => (
            <Described description={conditions.map((condition) => condition.name).join(", ")}>
              <Link href={routes.tutorTraining(id)}>{name}</Link>
            </Described>
          ),
        },
        { header: "Status", sortBy: "STATUS", cell: (training) => <Status of={training} /> },
        !experimentId && {
          header: "Experiment",
          cell: ({ experiment }) => <Link href={routes.experiment(experiment.id)}>{experiment.name}</Link>,
        },
        { header: "Provenance", cell: ({ experiment }) => <ProvenanceBadge provenance={experiment.provenance} /> },
        {
          header: "Study",
          cell: ({ study }) => study && <Link href={routes.study(study.id)}>{formatEnum(study.state)}</Link>,
        },
        CREATED,
      ]}
      empty={
        <EmptyState title="No tutors yet" action={<TrainTutorsButton experimentId={experimentId} />}>
          {isLead
            ? "A tutor writes guidance for a chess mistake, a simulator tries again, and the improvement is the tutor's reward. People then rate the tutors blind."
            : "Ask a lead to train tutors, and this list will fill."}
        </EmptyState>
      }
    />
  );
}
