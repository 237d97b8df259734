/** The part of `run` that adds language models to an experiment. */

import { formatCount } from "../../core/format.ts";
import { InputError } from "../../core/input-error.ts";
import type { Client } from "./client.ts";

export interface PromptedOptions {
  endpoint?: string[];
  spendingCap?: number;
  controls?: boolean;
}

interface Usage {
  endpoint: string;
  requests: number;
  cachedReplies: number;
  inputTokens: number;
  outputTokens: number;
  cost: number;
  unconfirmedCost: number;
}

const money = (amount: number): string => amount.toLocaleString("en-US", { maximumSignificantDigits: 3 });

/** Before the upload, so that a slip is not found only after an hour's training. */
export async function requireEndpoints(client: Client, options: PromptedOptions): Promise<void> {
  if (!options.endpoint) return;
  const { endpoints } = await client.query<{
    endpoints: { name: string; isKeySet: boolean | null; prices: object | null }[];
  }>("{ endpoints { name isKeySet prices { input } } }");
  for (const name of options.endpoint) {
    const endpoint = endpoints.find((each) => each.name === name);
    const known = endpoints.map((each) => each.name).join(", ") || "none; add them to lab.yaml in the data directory";
    if (!endpoint) throw new InputError(`There is no endpoint "${name}". There are: ${known}.`);
    if (endpoint.isKeySet === false) throw new InputError(`The key of "${name}" is not in the server's environment.`);
    if (endpoint.prices && !options.spendingCap) throw new InputError(`"${name}" costs money: give --spending-cap.`);
  }
}

/** Says what each will cost, and queues it. The dataset must have been imported. */
export async function addPrompted(client: Client, experimentId: string, options: PromptedOptions): Promise<void> {
  const { controls, spendingCap } = options;
  for (const endpoint of options.endpoint ?? []) {
    const { estimate } = await client.query<{ estimate: { requests: number; cost: number | null } }>(
      `query ($experimentId: ID!, $endpoint: String!, $controls: Boolean) {
        estimate: promptedCostEstimate(experimentId: $experimentId, endpoint: $endpoint, controls: $controls) { requests cost }
      }`,
      { experimentId, endpoint, controls },
    );
    const price = estimate.cost === null ? "" : `, costing about ${money(estimate.cost)} under a cap of ${spendingCap}`;
    console.error(`${endpoint}: ${formatCount(estimate.requests)} requests${price}.`);
    await client.query(
      `mutation ($experimentId: ID!, $input: AddPromptedSimulatorInput!) {
        addPromptedSimulator(experimentId: $experimentId, input: $input) { id }
      }`,
      { experimentId, input: { endpoint, controls, spendingCap } },
    );
  }
}

export async function usagesOf(client: Client, id: string): Promise<Usage[]> {
  const fields = "jobs { usage { endpoint requests cachedReplies inputTokens outputTokens cost unconfirmedCost } }";
  const { jobs } = await client.read<{ jobs: { usage: Usage | null }[] }>("experiment", id, fields);
  return jobs.flatMap(({ usage }) => usage ?? []);
}

export function usageText({ endpoint, requests, cachedReplies, inputTokens, outputTokens, ...usage }: Usage): string {
  const parts = [
    `${formatCount(requests)} requests`,
    `${formatCount(cachedReplies)} replies from the cache`,
    `${formatCount(inputTokens)} tokens in and ${formatCount(outputTokens)} out`,
    usage.cost > 0 && `cost ${money(usage.cost)}`,
    usage.unconfirmedCost > 0 && `up to ${money(usage.unconfirmedCost)} more unconfirmed`,
  ];
  return `${endpoint}: ${parts.filter(Boolean).join(", ")}.`;
}
