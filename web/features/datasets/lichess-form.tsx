import { useMutation } from "@apollo/client/react";
import { Checkbox, Group, NumberInput, Textarea, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import { type NumberField, numberIn } from "../../shared/form/number-field.ts";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { routes } from "../../shared/routes.ts";
import { useIsLead } from "../../shared/session.ts";

const IMPORT = graphql(`
  mutation ImportFromLichess($input: ImportFromLichessInput!) { importFromLichess(input: $input) { id } }
`);
const FETCH = graphql(`
  mutation FetchNewGames($datasetId: ID!, $usernames: [String!]) {
    fetchNewGames(datasetId: $datasetId, usernames: $usernames) { id }
  }
`);

const SPEEDS = {
  bullet: "Bullet",
  blitz: "Blitz",
  rapid: "Rapid",
  classical: "Classical",
  correspondence: "Correspondence",
};

const usernamesIn = (text: string): string[] => text.split(/[\s,;@]+/).filter(Boolean);

function LichessForm(): ReactNode {
  const router = useRouter();
  const [importFromLichess] = useMutation(IMPORT, {
    onCompleted: ({ importFromLichess: { id } }) => router.push(routes.dataset(id)),
  });
  const form = useForm({
    initialValues: {
      usernames: "",
      name: "",
      maxGames: 300 as NumberField,
      since: "",
      speeds: ["blitz", "rapid", "classical"],
    },
  });
  function submit({ usernames, name, maxGames, since, speeds }: typeof form.values): Promise<unknown> {
    const input = {
      usernames: usernamesIn(usernames),
      name: name.trim() || undefined,
      maxGames: numberIn(maxGames),
      since: since ? new Date(since).toISOString() : undefined,
      speeds,
    };
    return importFromLichess({ variables: { input } });
  }
  return (
    <ServerForm form={form} submitLabel="Fetch and import" onSubmit={submit}>
      <Textarea
        label="Usernames"
        description="One or several. They become the students, and their opponents' moves the pool."
        required
        data-autofocus
        {...form.getInputProps("usernames")}
      />
      <Group grow align="flex-start">
        <NumberInput
          label="Latest games of each"
          description="Lichess sends 20 a second."
          hideControls
          {...form.getInputProps("maxGames")}
        />
        <TextInput type="date" label="Played since" description="Optional." {...form.getInputProps("since")} />
      </Group>
      <Checkbox.Group label="Speeds" {...form.getInputProps("speeds")}>
        <Group mt={4} gap="sm">
          {Object.entries(SPEEDS).map(([value, label]) => (
            <Checkbox key={value} value={value} label={label} />
          ))}
        </Group>
      </Checkbox.Group>
      <TextInput
        label="Dataset name"
        description="Viewers see it, so keep learners' names out."
        {...form.getInputProps("name")}
      />
    </ServerForm>
  );
}

export function LichessButton(): ReactNode {
  if (!useIsLead()) return null;
  return (
    <DialogButton label="Import from Lichess" wide>
      {() => <LichessForm />}
    </DialogButton>
  );
}

export function FetchForm({ datasetId, close }: { datasetId: string; close: () => void }): ReactNode {
  const [fetchNewGames] = useMutation(FETCH, { onCompleted: close });
  const form = useForm({ initialValues: { usernames: "" } });
  return (
    <ServerForm
      form={form}
      submitLabel="Fetch"
      onSubmit={({ usernames }) => fetchNewGames({ variables: { datasetId, usernames: usernamesIn(usernames) } })}
    >
      <Textarea
        label="New students"
        description="Lichess usernames, if anyone joins. The present students' new games are fetched either way."
        {...form.getInputProps("usernames")}
      />
    </ServerForm>
  );
}
