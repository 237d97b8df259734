import { useMutation } from "@apollo/client/react";
import { Text } from "@mantine/core";
import { useForm } from "@mantine/form";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import type { NumberField } from "../../shared/form/number-field.ts";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { SpendingCapInput } from "./endpoint-fields.tsx";
import { describeSpending, type Usage } from "./usage.tsx";

const SET_CAP = graphql(`
  mutation SetSpendingCap($jobId: ID!, $spendingCap: Float!) {
    setSpendingCap(jobId: $jobId, spendingCap: $spendingCap) { id }
  }
`);
const RESUME = graphql("mutation ResumeJob($jobId: ID!) { retryJob(id: $jobId) { id } }");

interface RaiseCapProps {
  jobId: string;
  usage: Usage;
}

function RaiseCapForm({ jobId, usage }: RaiseCapProps): ReactNode {
  const [setCap] = useMutation(SET_CAP);
  const [resume] = useMutation(RESUME, { variables: { jobId } });
  const form = useForm<{ spendingCap: NumberField }>({ initialValues: { spendingCap: "" } });
  return (
    <ServerForm
      form={form}
      submitLabel="Resume"
      onSubmit={({ spendingCap }) =>
        setCap({ variables: { jobId, spendingCap: Number(spendingCap) } }).then(() => resume())
      }
    >
      <Text size="sm">Spent so far: {describeSpending(usage)}. The replies that it has are not paid for again.</Text>
      <SpendingCapInput data-autofocus {...form.getInputProps("spendingCap")} />
    </ServerForm>
  );
}

/** For a job that has failed. The button goes, with its dialog, once the job is queued again. */
export function RaiseCapButton(props: RaiseCapProps): ReactNode {
  return <DialogButton label="Raise the cap">{() => <RaiseCapForm {...props} />}</DialogButton>;
}
