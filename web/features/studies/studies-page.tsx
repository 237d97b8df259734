"use client";

import { useMutation } from "@apollo/client/react";
import { Group, Paper, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { formatCount } from "../../shared/display/format.ts";
import { Link } from "../../shared/display/link.tsx";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { Page } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { useIsLead } from "../../shared/session.ts";
import { CREATED, Described } from "../../shared/table/columns.tsx";
import { ConnectionList, NEWEST_FIRST } from "../../shared/table/connection-list.tsx";
import { only } from "../../shared/table/list-state.ts";
import { PAGE_INFO } from "../../shared/table/use-connection.ts";
import { DemoTutorsInTraining } from "../tutoring/demo-tutors.tsx";
import { ExperimentSelect } from "./experiment-select.tsx";
import { STATE_FILTER, StateBadge } from "./study-state.tsx";

const STUDIES = graphql(
  `query Studies($filter: StudyFilter, $sort: StudySort, $first: Int, $after: String, $last: Int, $before: String) {
    studies(filter: $filter, sort: $sort, first: $first, after: $after, last: $last, before: $before) {
      nodes {
        id name state hasSyntheticPositions createdAt
        experiment { id name }
        conditions { id name }
        progress { positions ratings plannedRatings }
      }
      totalCount pageInfo { ...Paging }
    }
  }`,
  [PAGE_INFO],
);
const CREATE = graphql("mutation CreateStudy($input: StudyInput!) { createStudy(input: $input) { id } }");

function NewStudyForm(): ReactNode {
  const router = useRouter();
  const [create] = useMutation(CREATE, { onCompleted: ({ createStudy }) => router.push(routes.study(createStudy.id)) });
  const form = useForm({ initialValues: { name: "", experimentId: "" } });
  return (
    <ServerForm
      form={form}
      submitLabel="Make draft"
      onSubmit={({ name, experimentId }) =>
        create({ variables: { input: { name, experimentId: experimentId || undefined } } })
      }
    >
      <TextInput
        label="Name"
        description="Annotators see it, so leave the tutors' names out."
        required
        data-autofocus
        {...form.getInputProps("name")}
      />
      <ExperimentSelect {...form.getInputProps("experimentId")} />
    </ServerForm>
  );
}

export function StudiesPage(): ReactNode {
  const isLead = useIsLead();
  return (
    <Page
      title="Studies"
      description="Chess players rate what tutors said about students' mistakes, without knowing which tutor said it."
      actions={
        isLead && (
          <DialogButton label="New study" primary>
            {() => <NewStudyForm />}
          </DialogButton>
        )
      }
    >
      <DemoTutorsInTraining />
      <Paper p="md">
        {" "}
        <ConnectionList
          label="studies"
          query={STUDIES}
          filters={[STATE_FILTER]}
          variables={(list) => ({ filter: { state: only(list.chosen(STATE_FILTER)) } })}
          defaultSort={NEWEST_FIRST}
          columns={[
            {
              header: "Study",
              sortBy: "NAME",
              cell: ({ id, name, conditions }) => (
                <Described description={conditions.map((condition) => condition.name).join(", ")}>
                  <Link href={routes.study(id)}>{name}</Link>
                </Described>
              ),
            },
            {
              header: "State",
              sortBy: "STATE",
              cell: ({ state, hasSyntheticPositions }) => (
                <Group gap={6} wrap="nowrap">
                  <StateBadge state={state} />
                  {hasSyntheticPositions && <ProvenanceBadge provenance="SYNTHETIC" />}
                </Group>
              ),
            },
            {
              header: "Experiment",
              cell: ({ experiment }) =>
                experiment && <Link href={routes.experiment(experiment.id)}>{experiment.name}</Link>,
            },
            { header: "Positions", numeric: true, cell: ({ progress }) => formatCount(progress.positions) },
            {
              header: "Ratings",
              numeric: true,
              cell: ({ progress }) => `${formatCount(progress.ratings)} of ${formatCount(progress.plannedRatings)}`,
            },
            CREATED,
          ]}
          empty={
            <EmptyState title="No studies yet">
              {isLead
                ? "Training tutors drafts one. You can also make a new study and fill it from files."
                : "A lead can make one."}
            </EmptyState>
          }
        />
      </Paper>
    </Page>
  );
}
