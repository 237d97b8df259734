import { useMutation } from "@apollo/client/react";
import { useForm } from "@mantine/form";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { EmptyState } from "../../shared/display/empty-state.tsx";
import { formatEnum, formatTime } from "../../shared/display/format.ts";
import { Secret } from "../../shared/display/secret.tsx";
import { ActionButton } from "../../shared/form/action-button.tsx";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { CREATED } from "../../shared/table/columns.tsx";
import { ConnectionList, NEWEST_FIRST } from "../../shared/table/connection-list.tsx";
import { PAGE_INFO } from "../../shared/table/use-connection.ts";
import { type Role, RoleSelect } from "./role-select.tsx";

const INVITATIONS = graphql(
  `query Invitations($filter: InvitationFilter, $sort: InvitationSort, $first: Int, $after: String, $last: Int, $before: String) {
    invitations(filter: $filter, sort: $sort, first: $first, after: $after, last: $last, before: $before) {
      nodes { id role createdAt expiresAt user { id name } }
      totalCount pageInfo { ...Paging }
    }
  }`,
  [PAGE_INFO],
);
const INVITE = graphql("mutation InviteUser($role: Role!) { inviteUser(role: $role) { url } }");
const REVOKE = graphql("mutation RevokeInvitation($id: ID!) { revokeInvitation(id: $id) }");

function InviteForm(): ReactNode {
  const [invite, { data }] = useMutation(INVITE);
  const form = useForm<{ role: Role }>({ initialValues: { role: "VIEWER" } });
  if (data)
    return (
      <Secret
        label="Link"
        description="Pass it on yourself. It works once, and is not shown again."
        value={data.inviteUser.url}
      />
    );
  return (
    <ServerForm form={form} submitLabel="Make link" onSubmit={(variables) => invite({ variables })}>
      <RoleSelect data-autofocus {...form.getInputProps("role")} />
    </ServerForm>
  );
}

export function Invitations(): ReactNode {
  const [revoke] = useMutation(REVOKE);
  return (
    <Section
      title="Invitations"
      description="Links that have not been used yet."
      actions={
        <DialogButton label="Invite someone" primary>
          {() => <InviteForm />}
        </DialogButton>
      }
    >
      <ConnectionList
        label="invitations"
        scope="invitations"
        query={INVITATIONS}
        defaultSort={NEWEST_FIRST}
        columns={[
          { header: "For", cell: ({ user }) => (user ? `A new password for ${user.name}` : "A new account") },
          { header: "Role", cell: ({ role }) => formatEnum(role) },
          { header: "Expires", numeric: true, cell: ({ expiresAt }) => formatTime(expiresAt) },
          CREATED,
          {
            header: "Actions",
            numeric: true,
            cell: ({ id }) => <ActionButton label="Revoke" onClick={() => revoke({ variables: { id } })} />,
          },
        ]}
        empty={<EmptyState title="No open invitations">Invite someone to get a link that you can pass on.</EmptyState>}
      />
    </Section>
  );
}
