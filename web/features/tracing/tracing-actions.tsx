import { useMutation } from "@apollo/client/react";
import { TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { isUnfinished } from "../../shared/display/status.tsx";
import { ActionButton } from "../../shared/form/action-button.tsx";
import { ConfirmButton } from "../../shared/form/confirm-button.tsx";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { routes } from "../../shared/routes.ts";
import { useIsLead } from "../../shared/session.ts";
import { jobsOf, type Tracing } from "./tracing.ts";

const RENAME = graphql(
  "mutation RenameTracing($id: ID!, $name: String!) { renameTracing(id: $id, name: $name) { id } }",
);
const CANCEL = graphql("mutation CancelTracing($id: ID!) { cancelTracing(id: $id) { id } }");
const RETRY = graphql("mutation RetryTracing($id: ID!) { retryTracing(id: $id) { id } }");
const DELETE = graphql("mutation DeleteTracing($id: ID!) { deleteTracing(id: $id) }");

function RenameForm({ tracing: { id, name }, close }: { tracing: Tracing; close: () => void }): ReactNode {
  const [rename] = useMutation(RENAME);
  const form = useForm({ initialValues: { name } });
  return (
    <ServerForm
      form={form}
      submitLabel="Save"
      onSubmit={(values) => rename({ variables: { id, ...values } }).then(close)}
    >
      <TextInput label="Name" required data-autofocus {...form.getInputProps("name")} />
    </ServerForm>
  );
}

export function TracingActions({ tracing }: { tracing: Tracing }): ReactNode {
  const router = useRouter();
  const variables = { id: tracing.id };
  const [cancel] = useMutation(CANCEL, { variables });
  const [retry] = useMutation(RETRY, { variables });
  const [remove] = useMutation(DELETE, { variables, onCompleted: () => router.replace(routes.tracings) });
  if (!useIsLead()) return null;
  return (
    <>
      {jobsOf(tracing).some((job) => job.canRetry) && <ActionButton label="Retry" onClick={retry} />}
      {isUnfinished(tracing.status) && (
        <ConfirmButton label="Cancel jobs" question="Cancel the unfinished jobs?" onConfirm={cancel}>
          The folds that have succeeded are kept, and a retry trains the others.
        </ConfirmButton>
      )}
      <DialogButton label="Rename" title="Rename the tracing">
        {(close) => <RenameForm tracing={tracing} close={close} />}
      </DialogButton>
      <ConfirmButton label="Delete" question={`Delete “${tracing.name}”?`} onConfirm={remove}>
        This deletes its jobs, models and scores for good. The answer log stays.
      </ConfirmButton>
    </>
  );
}
