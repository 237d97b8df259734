import { useMutation } from "@apollo/client/react";
import { Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { routes } from "../../shared/routes.ts";
import { NO_PLACEMENT, PlacementFields } from "../cluster/placement-fields.tsx";
import type { Adapter } from "./adapter.ts";

const EVALUATE = graphql(`
  mutation EvaluateAdapters($jobId: ID!, $input: EvaluateAdaptersInput!) {
    evaluateAdapters(jobId: $jobId, input: $input) { id }
  }
`);

export function EvaluateForm({ adapter: { kind, job, experiment } }: { adapter: Adapter }): ReactNode {
  const router = useRouter();
  const [evaluate] = useMutation(EVALUATE, {
    onCompleted: () => router.push(routes.experiment(experiment.id, { tab: "simulators" })),
  });
  const form = useForm({ initialValues: { name: "", placement: NO_PLACEMENT } });
  const input = { name: form.values.name, kind, placement: form.values.placement };
  return (
    <ServerForm form={form} submitLabel="Evaluate" onSubmit={() => evaluate({ variables: { jobId: job.id, input } })}>
      <Text size="sm">
        {kind === "POOLED"
          ? "This adapter answers every student's test records."
          : `Each student's adapter from “${job.name}” answers that student's test records.`}
      </Text>
      <TextInput
        label="Name"
        description="What results call it"
        required
        data-autofocus
        {...form.getInputProps("name")}
      />
      <PlacementFields
        value={form.values.placement}
        onChange={(value) => form.setFieldValue("placement", value)}
        usesGpus
      />
    </ServerForm>
  );
}
