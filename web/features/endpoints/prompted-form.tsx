import { useMutation, useQuery } from "@apollo/client/react";
import { Checkbox, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { numberIn } from "../../shared/form/number-field.ts";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { COST, CostEstimate, type Endpoint, EndpointSelect, hasPrices, SpendingCapInput } from "./endpoint-fields.tsx";

const ESTIMATE = graphql(
  `query PromptedCost($experimentId: ID!, $endpoint: String!, $controls: Boolean) {
    promptedCostEstimate(experimentId: $experimentId, endpoint: $endpoint, controls: $controls) { ...Cost }
  }`,
  [COST],
);
const ADD = graphql(`
  mutation AddPromptedSimulator($experimentId: ID!, $input: AddPromptedSimulatorInput!) {
    addPromptedSimulator(experimentId: $experimentId, input: $input) { id }
  }
`);

interface PromptedFormProps {
  experimentId: string;
  /** For endpoints that serve the adapters of this job. */
  adaptersJobId?: string;
  endpoints: Endpoint[];
  close: () => void;
}

export function PromptedForm({ experimentId, adaptersJobId, endpoints, close }: PromptedFormProps): ReactNode {
  const [add] = useMutation(ADD);
  const form = useForm({
    initialValues: { endpoint: endpoints[0].name, name: "", controls: Boolean(adaptersJobId), spendingCap: "" },
  });
  const { endpoint, controls, name, spendingCap } = form.values;
  const { data, error } = useQuery(ESTIMATE, { variables: { experimentId, endpoint, controls } });
  const isPaid = hasPrices(endpoints, endpoint);
  const input = {
    endpoint,
    adaptersJobId,
    controls,
    name: name.trim() || undefined,
    spendingCap: isPaid ? numberIn(spendingCap) : undefined,
  };
  return (
    <ServerForm
      form={form}
      submitLabel="Launch"
      onSubmit={() => add({ variables: { experimentId, input } }).then(close)}
    >
      <EndpointSelect endpoints={endpoints} {...form.getInputProps("endpoint")} />
      <TextInput
        label="Name"
        description="What results call it"
        placeholder={endpoint}
        {...form.getInputProps("name")}
      />
      <Checkbox
        label="Run the controls too"
        description="No guidance and shuffled guidance, at two more requests for each guided record"
        {...form.getInputProps("controls", { type: "checkbox" })}
      />
      <CostEstimate of={data?.promptedCostEstimate} error={error} />
      {isPaid && <SpendingCapInput {...form.getInputProps("spendingCap")} />}
    </ServerForm>
  );
}
