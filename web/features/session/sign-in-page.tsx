import { useMutation } from "@apollo/client/react";
import { TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { Doorway } from "./doorway.tsx";

const SIGN_IN = graphql(`
  mutation SignIn($email: String!, $password: String!) { signIn(email: $email, password: $password) { role } }
`);

export function SignInPage(): ReactNode {
  const [signIn] = useMutation(SIGN_IN);
  const form = useForm({ initialValues: { email: "", password: "" } });
  return (
    <Doorway title="Sign in" description="A lead can send you a link to join, or to set a new password.">
      {/* Loading the page afresh leaves nothing of the last person's in memory. */}
      <ServerForm
        form={form}
        submitLabel="Sign in"
        onSubmit={(variables) => signIn({ variables }).then(() => window.location.reload())}
      >
        <TextInput label="Email" type="email" autoComplete="username" required {...form.getInputProps("email")} />
        <TextInput
          label="Password"
          type="password"
          autoComplete="current-password"
          required
          {...form.getInputProps("password")}
        />
      </ServerForm>
    </Doorway>
  );
}
