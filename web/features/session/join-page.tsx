"use client";

import { useMutation, useQuery } from "@apollo/client/react";
import { TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useHash, useMounted } from "@mantine/hooks";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { Link } from "../../shared/display/link.tsx";
import { NewPasswordInput } from "../../shared/form/new-password-input.tsx";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { routes } from "../../shared/routes.ts";
import { Doorway } from "./doorway.tsx";

const INVITATION = graphql(`
  query Invitation($token: String!) { invitation(token: $token) { id role user { id email } } }
`);

const ACCEPT = graphql(`
  mutation AcceptInvitation($input: AcceptInvitationInput!) { acceptInvitation(input: $input) { role } }
`);

type Invitation = NonNullable<ResultOf<typeof INVITATION>["invitation"]>;

function JoinForm({ token, invitation: { role, user } }: { token: string; invitation: Invitation }): ReactNode {
  const [accept] = useMutation(ACCEPT);
  const form = useForm({ initialValues: { name: "", email: "", password: "" } });

  async function join(account: typeof form.values): Promise<void> {
    await accept({ variables: { input: { token, ...(user ? { password: account.password } : account) } } });
    window.location.replace(routes.experiments);
    // The link is spent, and looking it up again would say so while the next page loads.
    await new Promise(() => {});
  }

  return (
    <Doorway
      title={user ? "Set a new password" : "Create your account"}
      description={user ? `For ${user.email}.` : `You are joining with the ${role.toLowerCase()} role.`}
    >
      <ServerForm form={form} submitLabel={user ? "Set password" : "Create account"} onSubmit={join}>
        {!user && (
          <>
            <TextInput label="Name" autoComplete="name" required {...form.getInputProps("name")} />
            <TextInput
              label="Email"
              description="For signing in. No mail is ever sent."
              type="email"
              autoComplete="username"
              required
              {...form.getInputProps("email")}
            />
          </>
        )}
        <NewPasswordInput label="Password" {...form.getInputProps("password")} />
      </ServerForm>
    </Doorway>
  );
}

/** The token follows the #, which browsers keep out of requests, and so out of logs. */
export function JoinPage(): ReactNode {
  const token = useHash()[0].slice(1);
  const isMounted = useMounted();
  const { data, error, loading } = useQuery(INVITATION, { variables: { token }, skip: !isMounted });
  if (data?.invitation) return <JoinForm token={token} invitation={data.invitation} />;
  if (loading || !isMounted) return null;
  return (
    <Doorway
      title="This link does not work"
      description={error?.message ?? "It has been used, revoked or left too long. Ask a lead for a new one."}
    >
      <Link href={routes.experiments}>Sign in</Link>
    </Doorway>
  );
}
