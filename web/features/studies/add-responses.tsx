import { useMutation, useQuery } from "@apollo/client/react";
import { Checkbox, Code, NativeSelect, NumberInput, Stack, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { Problem } from "../../shared/display/problem.tsx";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import { type NumberField, numberIn } from "../../shared/form/number-field.ts";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { FileForm } from "../../shared/upload/file-form.tsx";
import type { Study } from "./study.ts";

const IMPORT = graphql(`
  mutation ImportResponses($studyId: ID!, $uploadId: ID!, $condition: String) {
    importResponses(studyId: $studyId, uploadId: $uploadId, condition: $condition) { id }
  }
`);
const SOURCES = graphql(`
  query ResponseSources {
    tutors(first: 1000) { nodes { id name description } }
    datasets(first: 1000, filter: { status: [SUCCEEDED], domain: CHESS }) { nodes { id name } }
  }
`);
const ADD_TUTORS = graphql(`
  mutation AddTutors($studyId: ID!, $input: AddTutorsInput!) { addTutors(studyId: $studyId, input: $input) { id } }
`);

interface FormProps {
  study: Study;
  close: () => void;
}

function FilesForm({ study, close }: FormProps): ReactNode {
  const [importResponses] = useMutation(IMPORT);
  const form = useForm({ initialValues: { condition: "" } });
  return (
    <FileForm
      form={form}
      holding="response"
      submitLabel="Add responses"
      onFile={(uploadId, { condition }) =>
        importResponses({ variables: { studyId: study.id, uploadId, condition: condition || undefined } })
      }
      onDone={close}
    >
      <Text size="sm" c="dimmed">
        One response a row, in the columns <Code>condition</Code>, <Code>fen</Code>, <Code>wrong_move</Code> and{" "}
        <Code>guidance_text</Code>. The StudentSim authors' guidance files are read as they are.
      </Text>
      <TextInput
        label="Condition"
        description="For every row. Leave it empty if the rows name their own."
        {...form.getInputProps("condition")}
      />
    </FileForm>
  );
}

function TutorsForm({ study, close }: FormProps): ReactNode {
  const { data, error } = useQuery(SOURCES);
  const [addTutors] = useMutation(ADD_TUTORS);
  const form = useForm<{ tutorIds: string[]; source: string; positions: NumberField }>({
    initialValues: { tutorIds: [], source: "", positions: 30 },
  });
  const sources = [
    ...(study.conditions.length > 0 ? [{ value: "own", label: "This study's positions" }] : []),
    ...(data?.datasets.nodes ?? []).map(({ id, name }) => ({ value: id, label: name })),
  ];
  const source = form.values.source || sources.at(0)?.value;
  const datasetId = source === "own" ? undefined : source;
  return (
    <ServerForm
      form={form}
      submitLabel="Add responses"
      waitingFor={source ? form.values.tutorIds.length === 0 && "Choose a tutor" : "Import a dataset first"}
      onSubmit={({ tutorIds, positions }) => {
        const input = { tutorIds, datasetId, positions: datasetId ? numberIn(positions) : undefined };
        return addTutors({ variables: { studyId: study.id, input } }).then(close);
      }}
    >
      <Problem message={error?.message} />
      <Checkbox.Group label="Tutors" description="Each becomes a condition." {...form.getInputProps("tutorIds")}>
        <Stack gap="xs" mt="xs">
          {data?.tutors.nodes.map(({ id, name, description }) => (
            <Checkbox key={id} value={id} label={name} description={description} />
          ))}
        </Stack>
      </Checkbox.Group>
      <NativeSelect label="Mistakes from" data={sources} {...form.getInputProps("source")} value={source} />
      {datasetId && (
        <NumberInput
          label="Positions"
          description="Drawn from the dataset's test games."
          allowDecimal={false}
          hideControls
          {...form.getInputProps("positions")}
        />
      )}
    </ServerForm>
  );
}

export function AddResponses({ study }: { study: Study }): ReactNode {
  return (
    <>
      <DialogButton label="Add from files">{(close) => <FilesForm study={study} close={close} />}</DialogButton>
      <DialogButton label="Add from tutors">{(close) => <TutorsForm study={study} close={close} />}</DialogButton>
    </>
  );
}
