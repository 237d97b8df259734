import { useMutation } from "@apollo/client/react";
import { Alert, Group } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { formatCount } from "../../shared/display/format.ts";
import { ConfirmButton } from "../../shared/form/confirm-button.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { useIsLead } from "../../shared/session.ts";
import { Described } from "../../shared/table/columns.tsx";
import { type Column, DataTable } from "../../shared/table/data-table.tsx";
import { QueryLink } from "../../shared/table/query-link.tsx";
import { AddResponses } from "./add-responses.tsx";
import { GiveawayList } from "./giveaways.tsx";
import { STUDY, type Study } from "./study.ts";

const REMOVE = graphql("mutation RemoveCondition($id: ID!) { removeCondition(id: $id) { id } }");
const DROP = graphql("mutation DropIncomplete($studyId: ID!) { dropIncompletePositions(studyId: $studyId) { id } }");

export function Conditions({ study }: { study: Study }): ReactNode {
  const { id: studyId, conditions, obstacle, giveaways } = study;
  const canEdit = useIsLead() && study.state === "DRAFT";
  const [remove] = useMutation(REMOVE);
  const [drop] = useMutation(DROP, { variables: { studyId } });
  const actions: Column<Study["conditions"][number]> = {
    header: "Actions",
    numeric: true,
    cell: ({ id, name }) => (
      <ConfirmButton label="Remove" question={`Remove “${name}”?`} onConfirm={() => remove({ variables: { id } })}>
        Its responses leave the study.
      </ConfirmButton>
    ),
  };
  return (
    <Section
      title="Conditions"
      description="The tutors that are compared. Each needs a response to every position. Annotators never see these names."
      actions={
        <>
          {canEdit && <AddResponses study={study} />}
          <QueryLink label="the conditions" source={{ query: STUDY, variables: { id: studyId } }} />
        </>
      }
    >
      {conditions.length === 0 ? (
        <EmptyState title="No responses yet">A study needs those of two tutors or more.</EmptyState>
      ) : (
        <DataTable
          label="Conditions"
          rows={conditions}
          rowKey={({ id }) => id}
          columns={[
            { header: "Condition", cell: ({ name, source }) => <Described description={source}>{name}</Described> },
            { header: "Responses", numeric: true, cell: ({ itemCount }) => formatCount(itemCount) },
            ...(canEdit ? [actions] : []),
          ]}
        />
      )}
      {obstacle && conditions.length > 0 && (
        <Alert color="yellow" title="The study cannot open yet">
          <Group justify="space-between">
            {obstacle}
            {canEdit && conditions.length > 1 && (
              <ConfirmButton label="Drop incomplete positions" question="Drop them?" onConfirm={drop}>
                Every position that lacks some condition's response leaves the study, with the responses that it has.
              </ConfirmButton>
            )}
          </Group>
        </Alert>
      )}
      {giveaways && giveaways.length > 0 && <GiveawayList giveaways={giveaways} />}
    </Section>
  );
}
