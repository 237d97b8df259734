import { useMutation } from "@apollo/client/react";
import { Textarea, TextInput } from "@mantine/core";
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
import { ArchiveButton } from "../labels/labels-bar.tsx";
import type { Experiment } from "./experiment.ts";

const UPDATE = graphql(`
  mutation UpdateExperiment($id: ID!, $name: String, $question: String) {
    updateExperiment(id: $id, name: $name, question: $question) { id }
  }
`);
const CANCEL = graphql("mutation CancelExperiment($id: ID!) { cancelExperiment(id: $id) { id } }");
const RETRY = graphql("mutation RetryExperiment($id: ID!) { retryExperiment(id: $id) { id } }");
const DELETE = graphql("mutation DeleteExperiment($id: ID!) { deleteExperiment(id: $id) }");
const REMOVE_DEMO = graphql("mutation RemoveDemo { removeDemo }");

function EditForm({
  experiment: { id, name, question },
  close,
}: {
  experiment: Experiment;
  close: () => void;
}): ReactNode {
  const [update] = useMutation(UPDATE);
  const form = useForm({ initialValues: { name, question } });
  return (
    <ServerForm
      form={form}
      submitLabel="Save"
      onSubmit={(values) => update({ variables: { id, ...values } }).then(close)}
    >
      <TextInput label="Name" required data-autofocus {...form.getInputProps("name")} />
      <Textarea label="Question" rows={3} {...form.getInputProps("question")} />
    </ServerForm>
  );
}

export function ExperimentActions({ experiment }: { experiment: Experiment }): ReactNode {
  const { id, name, jobs, isDemo } = experiment;
  const router = useRouter();
  const leave = (): void => router.replace(routes.experiments);
  const [cancel] = useMutation(CANCEL, { variables: { id } });
  const [retry] = useMutation(RETRY, { variables: { id } });
  const [remove] = useMutation(DELETE, { variables: { id }, onCompleted: leave });
  const [removeDemo] = useMutation(REMOVE_DEMO, { onCompleted: leave });
  if (!useIsLead()) return null;
  return (
    <>
      {jobs.some((job) => job.canRetry) && <ActionButton label="Retry" onClick={retry} />}
      {isUnfinished(experiment.status) && (
        <ConfirmButton label="Cancel jobs" question="Cancel the unfinished jobs?" onConfirm={cancel}>
          What has succeeded is kept, and a retry goes on from there.
        </ConfirmButton>
      )}
      <DialogButton label="Edit" title="Edit the experiment">
        {(close) => <EditForm experiment={experiment} close={close} />}
      </DialogButton>
      <ArchiveButton id={id} />
      {isDemo ? (
        <ConfirmButton label="Remove demo" question="Remove the demo?" onConfirm={removeDemo}>
          This deletes the demo, its study with any ratings, and its synthetic dataset for good.
        </ConfirmButton>
      ) : (
        <ConfirmButton label="Delete" question={`Delete “${name}”?`} onConfirm={remove}>
          This deletes its jobs, adapters and results for good. The dataset stays.
        </ConfirmButton>
      )}
    </>
  );
}
