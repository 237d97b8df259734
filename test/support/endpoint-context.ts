import { endpointSchema } from "../../core/endpoints/endpoint.ts";
import { MemoryContext } from "./memory-context.ts";
import { MOCK_KEY, type MockOpenAI } from "./mock-openai.ts";

process.env.MOCK_KEY = MOCK_KEY;

/** Gives a job an unspent account at the mock: gpt-4o, at 2 and 8 a million tokens, unless `settings` differ. */
export function contextAt(
  mock: MockOpenAI,
  { spendingCap = 100, ...settings }: { spendingCap?: number; [setting: string]: unknown } = {},
  context = new MemoryContext(),
): MemoryContext {
  const usual = { kind: "openai", model: "gpt-4o", keyVariable: "MOCK_KEY", prices: { input: 2, output: 8 } };
  context.ledger.account = {
    endpoint: { ...endpointSchema.parse({ ...usual, baseUrl: `${mock.url}/v1`, ...settings }), name: "mock" },
    spendingCap,
    tally: { requests: 0, cachedReplies: 0, inputTokens: 0, outputTokens: 0, cost: 0, unconfirmedCost: 0 },
  };
  return context;
}
