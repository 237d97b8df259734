import { useMutation } from "@apollo/client/react";
import { Group, Text } from "@mantine/core";
import { useForm } from "@mantine/form";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { formatEnum } from "../../shared/display/format.ts";
import { Secret } from "../../shared/display/secret.tsx";
import { ConfirmButton } from "../../shared/form/confirm-button.tsx";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { CREATED, Described } from "../../shared/table/columns.tsx";
import { ConnectionList } from "../../shared/table/connection-list.tsx";
import { PAGE_INFO } from "../../shared/table/use-connection.ts";
import { ROLE_MEANINGS, RoleSelect } from "./role-select.tsx";

const USERS = graphql(
  `query Users($filter: UserFilter, $sort: UserSort, $first: Int, $after: String, $last: Int, $before: String) {
    users(filter: $filter, sort: $sort, first: $first, after: $after, last: $last, before: $before) {
      nodes { id name email role createdAt }
      totalCount pageInfo { ...Paging }
    }
  }`,
  [PAGE_INFO],
);
const SET_ROLE = graphql("mutation SetUserRole($id: ID!, $role: Role!) { setUserRole(id: $id, role: $role) { id } }");
const RESET = graphql("mutation ResetPassword($id: ID!) { resetPassword(id: $id) { url } }");
const REMOVE = graphql("mutation RemoveUser($id: ID!) { removeUser(id: $id) }");

type User = ResultOf<typeof USERS>["users"]["nodes"][number];

function RoleForm({ user: { id, role }, close }: { user: User; close: () => void }): ReactNode {
  const [setRole] = useMutation(SET_ROLE);
  const form = useForm({ initialValues: { id, role } });
  return (
    <ServerForm form={form} submitLabel="Save" onSubmit={(variables) => setRole({ variables }).then(close)}>
      <RoleSelect data-autofocus {...form.getInputProps("role")} />
    </ServerForm>
  );
}

function ResetForm({ user: { id, name } }: { user: User }): ReactNode {
  const [reset, { data }] = useMutation(RESET, { variables: { id } });
  const form = useForm();
  if (data)
    return (
      <Secret
        label="Link"
        description={`Pass it to ${name}. It works once, and is not shown again.`}
        value={data.resetPassword.url}
      />
    );
  return (
    <ServerForm form={form} submitLabel="Make link" onSubmit={() => reset()}>
      <Text size="sm">Whoever opens the link can set a new password for {name}.</Text>
    </ServerForm>
  );
}

function UserActions({ user }: { user: User }): ReactNode {
  const [remove] = useMutation(REMOVE, { variables: { id: user.id } });
  return (
    <Group gap="xs" justify="flex-end" wrap="nowrap">
      <DialogButton label="Change role" title={`Role of ${user.name}`}>
        {(close) => <RoleForm user={user} close={close} />}
      </DialogButton>
      <DialogButton label="Reset password">{() => <ResetForm user={user} />}</DialogButton>
      <ConfirmButton label="Remove" question={`Remove ${user.name}?`} onConfirm={remove}>
        This deletes their account, sessions and API tokens.
      </ConfirmButton>
    </Group>
  );
}

export function Users(): ReactNode {
  return (
    <Section title="Users" description={ROLE_MEANINGS}>
      <ConnectionList
        label="users"
        scope="users"
        query={USERS}
        defaultSort={{ by: "NAME", direction: "ASC" }}
        columns={[
          {
            header: "User",
            sortBy: "NAME",
            cell: ({ name, email }) => <Described description={email}>{name}</Described>,
          },
          { header: "Role", sortBy: "ROLE", cell: ({ role }) => formatEnum(role) },
          CREATED,
          { header: "Actions", numeric: true, cell: (user) => <UserActions user={user} /> },
        ]}
        empty={<EmptyState title="No users">Invite someone below.</EmptyState>}
      />
    </Section>
  );
}
