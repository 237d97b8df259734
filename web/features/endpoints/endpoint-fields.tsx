import { useQuery } from "@apollo/client/react";
import {
  Code,
  NativeSelect,
  type NativeSelectProps,
  NumberInput,
  type NumberInputProps,
  Paper,
  Skeleton,
  Stack,
  Text,
} from "@mantine/core";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { Facts } from "../../shared/display/facts.tsx";
import { formatCount, formatMoney } from "../../shared/display/format.ts";
import { Problem } from "../../shared/display/problem.tsx";

const ENDPOINTS = graphql("query Endpoints { endpoints { name model studentModel isKeySet prices { input output } } }");
export type Endpoint = ResultOf<typeof ENDPOINTS>["endpoints"][number];

export const COST = graphql("fragment Cost on CostEstimate { requests inputTokens outputTokens cost }");

const EXAMPLE = `endpoints:
  gpt-4o:
    kind: openai
    model: gpt-4o
    keyVariable: OPENAI_API_KEY
    prices: { input: 2.5, output: 10 } # yours, per million tokens
  local:
    kind: compatible
    model: my-model
    baseUrl: http://127.0.0.1:8000/v1`;

/** The operator's endpoints, those that can be used first. */
export function useEndpoints(): { endpoints: Endpoint[] | undefined; error: Error | undefined } {
  const { data, error } = useQuery(ENDPOINTS);
  const lacksKey = ({ isKeySet }: Endpoint): number => Number(isKeySet === false);
  return { endpoints: data && [...data.endpoints].sort((one, other) => lacksKey(one) - lacksKey(other)), error };
}

interface WithEndpointsProps {
  /** Which of the operator's will do. */
  suits?: (endpoint: Endpoint) => boolean;
  /** How to add one that does. */
  none?: ReactNode;
  children: (endpoints: Endpoint[]) => ReactNode;
}

/** Draws its children with the operator's endpoints, or says how to add one. */
export function WithEndpoints({ suits = () => true, none, children }: WithEndpointsProps): ReactNode {
  const { endpoints: all, error } = useEndpoints();
  if (!all) return error ? <Problem message={error.message} /> : <Skeleton h={200} data-loading />;
  const endpoints = all.filter(suits);
  if (endpoints.length > 0) return children(endpoints);
  if (none) return none;
  return (
    <Stack gap="xs">
      <Text size="sm">
        No model endpoint is configured. Whoever runs the server can add one to <Code>lab.yaml</Code> in its data
        directory, and start it again with the key in that environment variable:
      </Text>
      <Code block style={{ whiteSpace: "pre-wrap" }}>
        {EXAMPLE}
      </Code>
    </Stack>
  );
}

interface EndpointSelectProps extends NativeSelectProps {
  endpoints: Endpoint[];
  optional?: boolean;
}

export function EndpointSelect({ endpoints, optional, ...select }: EndpointSelectProps): ReactNode {
  const labelOf = ({ name, model, studentModel, isKeySet }: Endpoint): string =>
    `${name} (${model}${studentModel ? ", with an adapter for each student" : ""})${isKeySet === false ? ", whose key is not set" : ""}`;
  return (
    <NativeSelect
      label="Endpoint"
      description="It is sent the students' records, without their outside names."
      data={[
        ...(optional ? [{ value: "", label: "None" }] : []),
        ...endpoints.map((endpoint) => ({ value: endpoint.name, label: labelOf(endpoint) })),
      ]}
      {...select}
    />
  );
}

export function SpendingCapInput(props: NumberInputProps): ReactNode {
  return (
    <NumberInput
      label="Spending cap"
      description="The job stops before it spends more, over all its attempts. You can then raise the cap and resume."
      allowNegative={false}
      hideControls
      required
      {...props}
    />
  );
}

export function CostEstimate({ of, error }: { of: ResultOf<typeof COST> | undefined; error?: Error }): ReactNode {
  if (!of) return error ? <Problem title="No estimate" message={error.message} /> : <Skeleton h={92} data-loading />;
  return (
    <Paper p="sm" role="status">
      <Facts
        facts={{
          "Estimated cost": of.cost === null ? "The endpoint has no prices" : <b>{formatMoney(of.cost)}</b>,
          Requests: formatCount(of.requests),
          "Tokens sent": formatCount(of.inputTokens),
          "Tokens received": formatCount(of.outputTokens),
        }}
      />
      <Text size="xs" c="dimmed" mt={6}>
        A guess from sampled prompts, in the currency of the endpoint's prices. It counts no retries and no cache.
      </Text>
    </Paper>
  );
}

export function hasPrices(endpoints: Endpoint[], name: string): boolean {
  return endpoints.some((endpoint) => endpoint.name === name && endpoint.prices);
}
