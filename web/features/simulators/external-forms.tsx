import { useMutation } from "@apollo/client/react";
import { Checkbox, Group, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import type { ReactNode } from "react";
import { SIMULATOR_INPUTS } from "../../../core/domains/domain.ts";
import { graphql } from "../../shared/api/graphql.ts";
import { formatEnum } from "../../shared/display/format.ts";
import type { Domain } from "../../shared/domains.ts";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { FileDrop } from "../../shared/upload/file-drop.tsx";
import { FileForm } from "../../shared/upload/file-form.tsx";
import { awaited, idsOf, useUploads } from "../../shared/upload/use-uploads.ts";

const SUBMIT = graphql(`
  mutation SubmitPredictions($experimentId: ID!, $name: String!, $description: String, $uploadIds: [ID!], $inputs: [String!]) {
    submitPredictions(experimentId: $experimentId, name: $name, description: $description, uploadIds: $uploadIds, inputs: $inputs) { id }
  }
`);
const IMPORT_RESULTS = graphql(`
  mutation ImportResults($experimentId: ID!, $uploadId: ID!, $name: String) {
    importResults(experimentId: $experimentId, uploadId: $uploadId, name: $name) { id }
  }
`);

interface FormProps {
  experimentId: string;
  close: () => void;
}

export function PredictionsForm({ experimentId, domain, close }: FormProps & { domain: Domain }): ReactNode {
  const [submit] = useMutation(SUBMIT);
  const uploads = useUploads();
  const form = useForm({ initialValues: { name: "", description: "", inputs: [] as string[] } });
  const { name, description, inputs } = form.values;
  const variables = {
    experimentId,
    name,
    description: description.trim() || undefined,
    uploadIds: idsOf(uploads),
    inputs: inputs.length > 0 ? inputs : undefined,
  };
  return (
    <ServerForm
      form={form}
      submitLabel="Score"
      waitingFor={awaited(uploads)}
      onSubmit={() => submit({ variables }).then(close)}
    >
      <Text size="sm">
        Have your own model answer the test records, which the dataset's page exports. Its answers are scored here.
      </Text>
      <FileDrop
        uploads={uploads}
        holding="prediction"
        formats="A table of student, record and answer, or the raw predictions of the StudentSim authors' commands"
      />
      <TextInput label="Name" description="What results call it" required {...form.getInputProps("name")} />
      <TextInput label="What the model is" {...form.getInputProps("description")} />
      <Checkbox.Group
        label="What it was shown besides the problem"
        description="Comparisons say what only one side had. With none ticked, they say that it is not known."
        {...form.getInputProps("inputs")}
      >
        <Group mt={6}>
          {SIMULATOR_INPUTS.filter((input) => input !== "rating" || domain === "CHESS").map((input) => (
            <Checkbox key={input} value={input} label={formatEnum(input)} />
          ))}
        </Group>
      </Checkbox.Group>
    </ServerForm>
  );
}

export function ResultsForm({ experimentId, close }: FormProps): ReactNode {
  const [importResults] = useMutation(IMPORT_RESULTS);
  const form = useForm({ initialValues: { name: "" } });
  return (
    <FileForm
      form={form}
      submitLabel="Import"
      holding="result"
      formats="The JSON that the StudentSim authors' eval or baselines command wrote"
      onFile={(uploadId, { name }) =>
        importResults({ variables: { experimentId, uploadId, name: name.trim() || undefined } })
      }
      onDone={close}
    >
      <Text size="sm">
        These scores come without answers, so they are labelled as imported and never tested against runs that were
        scored here.
      </Text>
      <TextInput label="Name" placeholder="From the file's model" {...form.getInputProps("name")} />
    </FileForm>
  );
}
