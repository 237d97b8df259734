import { useMutation, useQuery } from "@apollo/client/react";
import { Checkbox, Group, NumberInput, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useDebouncedValue } from "@mantine/hooks";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import type { Domain } from "../../shared/domains.ts";
import { numberIn } from "../../shared/form/number-field.ts";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { TYPING_PAUSE_MS } from "../../shared/form/typing-pause.ts";
import { routes } from "../../shared/routes.ts";
import { COST, CostEstimate, type Endpoint, EndpointSelect, hasPrices, SpendingCapInput } from "./endpoint-fields.tsx";

const MODES = graphql(`
  query RewriteModes($domain: Domain!) { guidanceModes(first: 1000, filter: { domain: $domain }) { nodes { id key name } } }
`);
const ESTIMATE = graphql(
  "query RewriteCost($input: RewriteGuidanceInput!) { rewriteCostEstimate(input: $input) { ...Cost } }",
  [COST],
);
const REWRITE = graphql(
  "mutation RewriteGuidance($input: RewriteGuidanceInput!) { rewriteGuidance(input: $input) { id } }",
);

interface RewriteFormProps {
  dataset: { id: string; domain: Domain };
  endpoints: Endpoint[];
  close: () => void;
}

export function RewriteForm({ dataset: { id, domain }, endpoints, close }: RewriteFormProps): ReactNode {
  const router = useRouter();
  const [rewrite] = useMutation(REWRITE, {
    onCompleted: ({ rewriteGuidance }) => router.push(routes.dataset(rewriteGuidance.id)),
  });
  const known = useQuery(MODES, { variables: { domain } }).data?.guidanceModes.nodes ?? [];
  const form = useForm({
    initialValues: { endpoint: endpoints[0].name, name: "", modes: [] as string[], poolRecords: "", spendingCap: "" },
  });
  const { endpoint, name, modes, poolRecords, spendingCap } = form.values;
  const [settledPool] = useDebouncedValue(poolRecords, TYPING_PAUSE_MS);
  const plan = { datasetId: id, endpoint, modes: modes.length > 0 ? modes : undefined };
  const { data, error } = useQuery(ESTIMATE, { variables: { input: { ...plan, poolRecords: numberIn(settledPool) } } });
  const isPaid = hasPrices(endpoints, endpoint);
  const input = {
    ...plan,
    name: name.trim() || undefined,
    poolRecords: numberIn(poolRecords),
    spendingCap: isPaid ? numberIn(spendingCap) : undefined,
  };
  return (
    <ServerForm form={form} submitLabel="Rewrite" onSubmit={() => rewrite({ variables: { input } }).then(close)}>
      <Text size="sm">This makes a new dataset: the same records, with guidance that a language model writes.</Text>
      <EndpointSelect endpoints={endpoints} {...form.getInputProps("endpoint")} />
      <TextInput label="Name of the new dataset" {...form.getInputProps("name")} />
      <Checkbox.Group
        label="Guidance modes"
        description="The records are dealt among those that you tick. With none, each keeps its mode."
        {...form.getInputProps("modes")}
      >
        <Group mt={6}>
          {known.map((mode) => (
            <Checkbox key={mode.key} value={mode.key} label={mode.name} />
          ))}
        </Group>
      </Checkbox.Group>
      <NumberInput
        label="Guided records to keep in the pool"
        placeholder="The server's default"
        allowDecimal={false}
        allowNegative={false}
        hideControls
        {...form.getInputProps("poolRecords")}
      />
      <CostEstimate of={data?.rewriteCostEstimate} error={error} />
      {isPaid && <SpendingCapInput {...form.getInputProps("spendingCap")} />}
    </ServerForm>
  );
}
