import { useMutation } from "@apollo/client/react";
import { Button, Code, Group, Text } from "@mantine/core";
import { useForm } from "@mantine/form";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { ConfirmButton } from "../../shared/form/confirm-button.tsx";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import { useIsLead } from "../../shared/session.ts";
import { FileForm } from "../../shared/upload/file-form.tsx";
import type { Study } from "../studies/study.ts";

const IMPORT = graphql(`
  mutation ImportRatings($studyId: ID!, $uploadId: ID!) { importRatings(studyId: $studyId, uploadId: $uploadId) { id } }
`);
const REMOVE = graphql(
  "mutation RemoveImportedRatings($studyId: ID!) { removeImportedRatings(studyId: $studyId) { id } }",
);

function ImportForm({ study, close }: { study: Study; close: () => void }): ReactNode {
  const [importRatings] = useMutation(IMPORT);
  const columns = ["rater", "condition", "position", ...study.rubric.map(({ key }) => key)];
  return (
    <FileForm
      form={useForm({ initialValues: {} })}
      holding="rating"
      submitLabel="Import ratings"
      onFile={(uploadId) => importRatings({ variables: { studyId: study.id, uploadId } })}
      onDone={close}
    >
      <Text size="sm" c="dimmed">
        One rating a row, in the columns <Code>{columns.join(", ")}</Code>. An export of this lab is read as it is. The
        results label these ratings as imported.
      </Text>
    </FileForm>
  );
}

export function RatingFiles({ study, hasImported }: { study: Study; hasImported: boolean }): ReactNode {
  const canImport = useIsLead() && study.state === "CLOSED";
  const [remove] = useMutation(REMOVE, { variables: { studyId: study.id } });
  return (
    <Group gap="xs">
      {canImport && hasImported && (
        <ConfirmButton label="Remove imported ratings" question="Remove every imported rating?" onConfirm={remove}>
          Ratings that were gathered here stay.
        </ConfirmButton>
      )}
      {canImport && (
        <DialogButton label="Import ratings">{(close) => <ImportForm study={study} close={close} />}</DialogButton>
      )}
      <Button component="a" href={study.exportUrl ?? undefined} download variant="default" size="xs">
        Export CSV
      </Button>
    </Group>
  );
}
