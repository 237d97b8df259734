import { useMutation } from "@apollo/client/react";
import { Radio, Stack, Text } from "@mantine/core";
import { useForm } from "@mantine/form";
import type { ReactNode } from "react";
import { TRACING_MODEL_NAMES, TRACING_MODELS } from "../../../core/tracing/settings.ts";
import { graphql } from "../../shared/api/graphql.ts";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { NO_PLACEMENT, PlacementFields } from "../cluster/placement-fields.tsx";

const ADD = graphql(`
  mutation AddTracedSimulator($experimentId: ID!, $model: String!, $placement: PlacementInput) {
    addTracedSimulator(experimentId: $experimentId, model: $model, placement: $placement) { id }
  }
`);

export function TracedForm({ experimentId, close }: { experimentId: string; close: () => void }): ReactNode {
  const [add] = useMutation(ADD);
  const form = useForm({ initialValues: { model: TRACING_MODEL_NAMES[0], placement: NO_PLACEMENT } });
  return (
    <ServerForm
      form={form}
      submitLabel="Train and score"
      onSubmit={(values) => add({ variables: { experimentId, ...values } }).then(close)}
    >
      <Text size="sm">
        The model trains on this experiment's pool and predicts whether each student will be right. It cannot read
        guidance, so it shows what tracking a student's state gives without that.
      </Text>
      <Radio.Group label="Model" {...form.getInputProps("model")}>
        <Stack gap="xs" mt={6}>
          {Object.entries(TRACING_MODELS).map(([name, description]) => (
            <Radio key={name} value={name} label={name} description={description} />
          ))}
        </Stack>
      </Radio.Group>
      <PlacementFields
        value={form.values.placement}
        onChange={(placement) => form.setFieldValue("placement", placement)}
      />
    </ServerForm>
  );
}
