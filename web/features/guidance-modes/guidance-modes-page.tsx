"use client";

import { useMutation } from "@apollo/client/react";
import { Checkbox, Code, NativeSelect, Textarea, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { DOMAIN_FILTER, DOMAINS } from "../../shared/domains.ts";
import { ConfirmButton } from "../../shared/form/confirm-button.tsx";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { ListPage } from "../../shared/layout/page.tsx";
import { useIsLead } from "../../shared/session.ts";
import { Described } from "../../shared/table/columns.tsx";
import { ConnectionList } from "../../shared/table/connection-list.tsx";
import { PAGE_INFO } from "../../shared/table/use-connection.ts";

const MODES = graphql(
  `query GuidanceModes($filter: GuidanceModeFilter, $sort: GuidanceModeSort, $first: Int, $after: String, $last: Int, $before: String) {
    guidanceModes(filter: $filter, sort: $sort, first: $first, after: $after, last: $last, before: $before) {
      nodes { id key name description domain statesAnswer builtIn }
      totalCount pageInfo { ...Paging }
    }
  }`,
  [PAGE_INFO],
);
const CREATE = graphql(`
  mutation CreateGuidanceMode($input: CreateGuidanceModeInput!) { createGuidanceMode(input: $input) { id } }
`);
const DELETE = graphql("mutation DeleteGuidanceMode($id: ID!) { deleteGuidanceMode(id: $id) }");

function ModeForm({ close }: { close: () => void }): ReactNode {
  const [create] = useMutation(CREATE);
  const form = useForm({
    initialValues: { name: "", key: "", domain: DOMAIN_FILTER.choices[0].value, description: "", statesAnswer: false },
  });
  return (
    <ServerForm form={form} submitLabel="Add mode" onSubmit={(input) => create({ variables: { input } }).then(close)}>
      <TextInput label="Name" required data-autofocus {...form.getInputProps("name")} />
      <TextInput
        label="Key"
        description="What records call it: lower-case letters, digits and underscores"
        required
        {...form.getInputProps("key")}
      />
      <NativeSelect label="Domain" data={DOMAIN_FILTER.choices} {...form.getInputProps("domain")} />
      <Textarea label="How the tutor teaches" rows={3} required {...form.getInputProps("description")} />
      <Checkbox label="Its guidance states the answer" {...form.getInputProps("statesAnswer", { type: "checkbox" })} />
    </ServerForm>
  );
}

export function GuidanceModesPage(): ReactNode {
  const isLead = useIsLead();
  const [remove] = useMutation(DELETE);
  return (
    <ListPage
      title="Guidance modes"
      description="Teaching styles. Responsiveness is reported for each, and apart for guidance that states the answer."
      actions={
        isLead && (
          <DialogButton label="New mode" primary>
            {(close) => <ModeForm close={close} />}
          </DialogButton>
        )
      }
    >
      <ConnectionList
        label="modes"
        query={MODES}
        filters={[DOMAIN_FILTER]}
        variables={(list) => ({ filter: { domain: list.chosen(DOMAIN_FILTER) } })}
        defaultSort={{ by: "DOMAIN", direction: "ASC" }}
        columns={[
          {
            header: "Mode",
            sortBy: "NAME",
            cell: ({ name, description }) => <Described description={description}>{name}</Described>,
          },
          { header: "Key", cell: ({ key }) => <Code>{key}</Code> },
          { header: "Domain", sortBy: "DOMAIN", cell: ({ domain }) => DOMAINS[domain].name },
          { header: "Answer", cell: ({ statesAnswer }) => (statesAnswer ? "Stated" : "Withheld") },
          { header: "Origin", cell: ({ builtIn }) => (builtIn ? "Built in" : "This lab") },
          isLead && {
            header: "Actions",
            numeric: true,
            cell: ({ id, name, builtIn }) =>
              !builtIn && (
                <ConfirmButton
                  label="Delete"
                  question={`Delete “${name}”?`}
                  onConfirm={() => remove({ variables: { id } })}
                >
                  This cannot be undone.
                </ConfirmButton>
              ),
          },
        ]}
        empty={<EmptyState title="No modes">A lead can add one.</EmptyState>}
      />
    </ListPage>
  );
}
