import { useMutation } from "@apollo/client/react";
import { Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { type ReactNode, use } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { Facts } from "../../shared/display/facts.tsx";
import { formatEnum } from "../../shared/display/format.ts";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import { NewPasswordInput } from "../../shared/form/new-password-input.tsx";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { MeContext } from "../../shared/session.ts";

const CHANGE_PASSWORD = graphql(`
  mutation ChangePassword($current: String!, $password: String!) {
    changePassword(current: $current, password: $password) { role }
  }
`);

function PasswordForm(): ReactNode {
  const [change, { data }] = useMutation(CHANGE_PASSWORD);
  const form = useForm({ initialValues: { current: "", password: "" } });
  if (data)
    return (
      <Text size="sm" role="status">
        Your password is changed, and your other sessions have ended.
      </Text>
    );
  return (
    <ServerForm form={form} submitLabel="Save" onSubmit={(variables) => change({ variables })}>
      <TextInput
        label="Current password"
        type="password"
        autoComplete="current-password"
        required
        data-autofocus
        {...form.getInputProps("current")}
      />
      <NewPasswordInput label="New password" {...form.getInputProps("password")} />
    </ServerForm>
  );
}

export function Account(): ReactNode {
  const me = use(MeContext);
  return (
    <Section
      title="Your account"
      actions={<DialogButton label="Change password">{() => <PasswordForm />}</DialogButton>}
    >
      <Facts facts={{ Name: me?.name, Email: me?.user?.email, Role: me && formatEnum(me.role) }} />
    </Section>
  );
}
