import { useMutation } from "@apollo/client/react";
import { Code, NumberInput, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { formatEnum, formatTime } from "../../shared/display/format.ts";
import { Secret } from "../../shared/display/secret.tsx";
import { ConfirmButton } from "../../shared/form/confirm-button.tsx";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import { numberIn } from "../../shared/form/number-field.ts";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { useIsLead } from "../../shared/session.ts";
import { CREATED } from "../../shared/table/columns.tsx";
import { ConnectionList, NEWEST_FIRST } from "../../shared/table/connection-list.tsx";
import { PAGE_INFO } from "../../shared/table/use-connection.ts";
import { type Role, RoleSelect } from "./role-select.tsx";

const TOKENS = graphql(
  `query ApiTokens($filter: TokenFilter, $sort: TokenSort, $first: Int, $after: String, $last: Int, $before: String) {
    apiTokens(filter: $filter, sort: $sort, first: $first, after: $after, last: $last, before: $before) {
      nodes { id name role createdAt expiresAt owner { id name } }
      totalCount pageInfo { ...Paging }
    }
  }`,
  [PAGE_INFO],
);
const CREATE = graphql(`
  mutation CreateApiToken($name: String!, $role: Role, $expiresInDays: Int) {
    createApiToken(name: $name, role: $role, expiresInDays: $expiresInDays) { secret }
  }
`);
const REVOKE = graphql("mutation RevokeApiToken($id: ID!) { revokeApiToken(id: $id) }");

function TokenForm(): ReactNode {
  const isLead = useIsLead();
  const [create, { data }] = useMutation(CREATE);
  const form = useForm<{ name: string; role: Role; expiresInDays: number | string }>({
    initialValues: { name: "", role: "VIEWER", expiresInDays: 90 },
  });
  if (data)
    return (
      <Secret label="Your token" description="Copy it now: it is not shown again." value={data.createApiToken.secret} />
    );
  return (
    <ServerForm
      form={form}
      submitLabel="Create token"
      onSubmit={(values) => create({ variables: { ...values, expiresInDays: numberIn(values.expiresInDays) } })}
    >
      <TextInput label="What it is for" required data-autofocus {...form.getInputProps("name")} />
      {isLead && <RoleSelect {...form.getInputProps("role")} />}
      <NumberInput
        label="Days until it expires"
        placeholder="Never"
        min={1}
        allowDecimal={false}
        hideControls
        {...form.getInputProps("expiresInDays")}
      />
    </ServerForm>
  );
}

export function Tokens(): ReactNode {
  const [revoke] = useMutation(REVOKE);
  return (
    <Section
      title="API tokens"
      description={
        <>
          Scripts and notebooks send one as <Code>Authorization: Bearer …</Code>
        </>
      }
      actions={
        <DialogButton label="New token" primary>
          {() => <TokenForm />}
        </DialogButton>
      }
    >
      <ConnectionList
        label="tokens"
        scope="tokens"
        query={TOKENS}
        defaultSort={NEWEST_FIRST}
        columns={[
          { header: "Token", sortBy: "NAME", cell: ({ name }) => name },
          { header: "Role", cell: ({ role }) => formatEnum(role) },
          { header: "Made by", cell: ({ owner }) => owner?.name ?? "The command line" },
          { header: "Expires", numeric: true, cell: ({ expiresAt }) => (expiresAt ? formatTime(expiresAt) : "Never") },
          CREATED,
          {
            header: "Actions",
            numeric: true,
            cell: ({ id, name }) => (
              <ConfirmButton
                label="Revoke"
                question={`Revoke “${name}”?`}
                onConfirm={() => revoke({ variables: { id } })}
              >
                Whatever uses it will be refused from now on.
              </ConfirmButton>
            ),
          },
        ]}
        empty={<EmptyState title="No tokens">Make one to query the API from a script or a notebook.</EmptyState>}
      />
    </Section>
  );
}
