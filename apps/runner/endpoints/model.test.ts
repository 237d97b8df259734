import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import type { Reply, Tally } from "../../../core/endpoints/account.ts";
import { contextAt } from "../../../test/support/endpoint-context.ts";
import type { MemoryContext } from "../../../test/support/memory-context.ts";
import { type Behaviour, MOCK_API_VERSION, MOCK_KEY, MockOpenAI } from "../../../test/support/mock-openai.ts";
import { Model } from "./model.ts";

let mock: MockOpenAI;
beforeEach(async () => {
  mock = await MockOpenAI.start();
});
afterEach(() => {
  mock.stop();
  vi.unstubAllEnvs();
});

const numbers = (count: number): string[] => Array.from({ length: count }, (_, index) => String(index));
const tallyOf = async ({ ledger }: MemoryContext): Promise<Tally> => (await ledger.open()).tally;
const bill = (): number => (mock.billed.inputTokens * 2 + mock.billed.outputTokens * 8) / 1e6;
const timesAsked = (question: string): number => mock.received.filter(({ last }) => last === question).length;
const azure = (): object => ({
  kind: "azure",
  baseUrl: mock.url,
  deployment: "lab-chat",
  apiVersion: MOCK_API_VERSION,
});

async function ask(context: MemoryContext, questions: string[]): Promise<Reply[]> {
  const prompts = questions.map((content) => ({
    system: "Answer.",
    messages: [{ role: "user" as const, content }],
    answerTokens: 20,
    mustFinish: false,
  }));
  return (await Model.open(context)).askAll(prompts, async () => {});
}

describe("requests", () => {
  it.each([
    [{ model: "gpt-4o" }, { temperature: 0, max_completion_tokens: 20 }],
    [{ model: "gpt-5.4" }, { max_completion_tokens: 4116 }],
    [
      { model: "o3-mini", reasoningEffort: "low", reasoningTokens: 100 },
      { reasoning_effort: "low", max_completion_tokens: 120 },
    ],
    [
      { kind: "compatible", model: "llama", answerTokens: 30 },
      { temperature: 0, max_tokens: 30 },
    ],
  ])("to %o have the parameters that it accepts", async (settings, expected) => {
    expect(await ask(contextAt(mock, settings), ["a"])).toEqual([{ text: "Re: a" }]);
    const { model: _, messages: __, ...parameters } = mock.received[0].body;
    expect(parameters).toEqual(expected);
  });

  it("to Azure name the deployment, and carry the key in Azure's header", async () => {
    vi.stubEnv("OPENAI_BASE_URL", `${mock.url}/elsewhere`);
    expect(await ask(contextAt(mock, { ...azure() }), ["a"])).toEqual([{ text: "Re: a" }]);
    expect(mock.received[0].headers).not.toHaveProperty("authorization");
  });

  it("keep to the concurrency, and come back in order", async () => {
    mock.behave = async ({ last }) => {
      await vi.waitFor(() => expect(mock.mostAtOnce).toBeGreaterThanOrEqual(3), { timeout: 20_000 });
      return setTimeout(Number(last) % 4, last);
    };
    expect(await ask(contextAt(mock, { concurrency: 3 }), numbers(30))).toEqual(numbers(30).map((text) => ({ text })));
    expect(mock.mostAtOnce).toBe(3);
  });

  it("come no faster than the rate allows", async () => {
    const start = performance.now();
    await ask(contextAt(mock, { requestsPerMinute: 600 }), numbers(6));
    for (const [index, { at }] of mock.received.entries()) expect(at - start).toBeGreaterThanOrEqual(index * 100);
  });

  it.each([{ "retry-after": "1" }, { "retry-after-ms": "1000", "retry-after": "0" }])(
    "wait for %o",
    async (headers) => {
      mock.behave = () => (mock.received.length > 1 ? "yes" : { status: 429, headers: headers as never });
      expect(await ask(contextAt(mock), ["a"])).toEqual([{ text: "yes" }]);
      expect(mock.received[1].at - mock.received[0].at).toBeGreaterThanOrEqual(1000);
    },
  );
});

describe("a request that goes wrong", () => {
  const now = { "retry-after-ms": "0" };

  it.each<[string, Behaviour, string, number]>([
    ["500", { status: 500, headers: now }, "failed", 5],
    ["429", { status: 429, headers: now }, "failed", 10],
    ["a long prompt", { status: 400, code: "context_length_exceeded" }, "rejected", 1],
    ["a filtered prompt", { status: 400, code: "content_filter" }, "filtered", 1],
    ["a filtered answer", { content: "Half an", finishReason: "content_filter" }, "filtered", 1],
    ["a refusal", { content: null, refusal: "I cannot help with that." }, "refused", 1],
    ["no text", { content: " " }, "empty", 1],
    ["endless reasoning", { content: "e2e4", reasoningTokens: 1e6 }, "truncated", 2],
    ["endless thinking aloud", `<think>${"e2e4? ".repeat(5000)}`, "truncated", 2],
  ])("with %s gives no answer, and spares the others", async (_, behaviour, gap, tries) => {
    mock.behave = ({ last }) => (last === "bad" ? behaviour : "fine");
    const context = contextAt(mock);
    expect(await ask(context, ["a", "bad", "b"])).toEqual([{ text: "fine" }, { gap }, { text: "fine" }]);
    expect(timesAsked("bad")).toBe(tries);
    expect(await tallyOf(context)).toMatchObject({
      requests: mock.received.length,
      ...mock.billed,
      unconfirmedCost: 0,
    });

    await ask(context, ["a", "bad", "b"]);
    expect(timesAsked("bad")).toBe(gap === "failed" || gap === "rejected" ? 2 * tries : tries);
  });

  it.each<Behaviour>([{ hang: "headers" }, { hang: "body" }, { status: 200, raw: "<html>" }])(
    "with %o is tried again, and may have been charged for",
    async (behaviour) => {
      mock.behave = () => (mock.received.length === 1 ? behaviour : "fine");
      const context = contextAt(mock, { timeoutSeconds: 2 });
      expect(await ask(context, ["a"])).toEqual([{ text: "fine" }]);
      expect((await tallyOf(context)).unconfirmedCost).toBeGreaterThan(bill());
    },
  );

  it("many times in a row does not stop a job whose endpoint is up", async () => {
    mock.behave = ({ last }) => (Number(last) > 0 ? { status: 500, headers: now } : "fine");
    const replies = await ask(contextAt(mock, { concurrency: 1 }), numbers(10));
    expect(replies).toEqual([{ text: "fine" }, ...Array(9).fill({ gap: "failed" })]);
  });

  it("by reasoning too long gets more room", async () => {
    mock.behave = () => ({ content: "e2e4", reasoningTokens: 5000 });
    expect(await ask(contextAt(mock, { model: "gpt-5.4" }), ["a"])).toEqual([{ text: "e2e4" }]);
  });

  it("by mere talkativeness has still answered", async () => {
    mock.behave = () => "e2e4".repeat(100);
    expect(await ask(contextAt(mock), ["a"])).toEqual([{ text: "e2e4".repeat(20) }]);
  });
});

describe("the job fails early", () => {
  it.each<[string, object, Behaviour, RegExp, number]>([
    ["a wrong model", { model: "gpt-4oo" }, "", /No such model/, 4],
    ["a wrong family", { model: "o3-mini", reasoning: false }, "", /Unsupported parameter: temperature/, 4],
    ["no credit", {}, { status: 429, code: "insufficient_quota", message: "Out of quota." }, /Out of quota/, 4],
    ["a daily limit", {}, { status: 429, headers: { "retry-after": "Fri, 01 Jan 2100 00:00:00 GMT" } }, /pause/, 4],
    ["a redirect", {}, { status: 307, headers: { location: "/moved" } }, /307/, 4],
    ["an outage", {}, { status: 503, headers: { "retry-after": "0" } }, /is not answering.*503/, 80],
    ["all requests rejected", {}, { status: 400, message: "No system role." }, /No system role/, 24],
    ["all requests refused", {}, { content: null, refusal: "No." }, /no answer: the model refused/, 24],
  ])("with %s", async (_, settings, behaviour, message, mostRequests) => {
    mock.behave = () => behaviour;
    await expect(ask(contextAt(mock, { ...settings }), numbers(500))).rejects.toThrow(message);
    expect(mock.received.length).toBeLessThanOrEqual(mostRequests);
  });

  it("with an outage, however little there is to ask", async () => {
    mock.behave = () => ({ status: 503, headers: { "retry-after": "0" } });
    await expect(ask(contextAt(mock), ["a"])).rejects.toThrow(/is not answering/);
  });

  it("with nothing listening, and owes nothing", async () => {
    const context = contextAt(mock);
    mock.stop();
    await expect(ask(context, numbers(500))).rejects.toThrow(/is not answering.*ECONNREFUSED/);
    expect(await tallyOf(context)).toMatchObject({ cost: 0, unconfirmedCost: 0 });
  });
});

describe("the key", () => {
  it("is not quoted, even in part, when it is wrong", async () => {
    vi.stubEnv("MOCK_KEY", "sk-wrong-0123456789");
    await expect(ask(contextAt(mock), ["a"])).rejects.toThrow(/cannot be used: 401 The key was not accepted\.$/);
  });

  it("is blotted out of errors and answers that echo it", async () => {
    mock.behave = ({ last, headers }) =>
      Number.isNaN(Number(last))
        ? `I saw ${headers.authorization}`
        : { status: Number(last), message: `Bad ${headers.authorization}` };
    const context = contextAt(mock);
    expect(await ask(context, ["a", "400"])).toEqual([{ text: "I saw Bearer [key]" }, { gap: "rejected" }]);
    await expect(ask(context, ["403"])).rejects.toThrow(/403 Bad Bearer \[key\]$/);
    expect(context.logs.join()).toContain("Bad Bearer [key]");
    expect(JSON.stringify([context.logs, context.ledger])).not.toContain(MOCK_KEY);
  });

  it("comes from the endpoint's own variable alone", async () => {
    for (const name of ["OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"]) {
      vi.stubEnv(name, "meant-for-openai");
    }
    vi.stubEnv("OPENAI_CUSTOM_HEADERS", "X-Secret: meant-for-openai");
    await ask(contextAt(mock, { kind: "compatible", model: "llama", keyVariable: undefined }), ["a"]);
    expect(mock.received[0].headers).not.toHaveProperty("authorization");
    expect(JSON.stringify(mock.received)).not.toContain("meant-for-openai");
    await expect(ask(contextAt(mock, { keyVariable: "UNSET_KEY" }), ["a"])).rejects.toThrow(/variable UNSET_KEY/);
  });
});

describe("spending", () => {
  it("never passes the cap, and a raised cap pays only for the rest", async () => {
    const runs = [fc.double({ min: 1e-5, max: 3e-3, noNaN: true }), fc.integer({ min: 1, max: 16 })] as const;
    const property = fc.asyncProperty(...runs, async (spendingCap, concurrency) => {
      Object.assign(mock.billed, { inputTokens: 0, outputTokens: 0 });
      mock.received.length = 0;
      mock.behave = () => "As long as it is allowed to be. ".repeat(9);
      const context = contextAt(mock, { spendingCap, concurrency });
      await expect(ask(context, numbers(20))).rejects.toThrow(/Raise the cap and retry/);
      expect(bill()).toBeLessThanOrEqual(spendingCap);
      // It stops only when the next request's worst case, 72 tokens in and 20 out, does not fit.
      expect(bill()).toBeGreaterThan(spendingCap - 0.00031);

      context.ledger.account = { ...(await context.ledger.open()), spendingCap: 1 };
      await ask(context, numbers(20));
      expect(mock.received).toHaveLength(20);
      expect((await tallyOf(context)).cost).toBeCloseTo(bill(), 12);
    });
    await fc.assert(property, { numRuns: 12, seed: 1 });
  });

  it("asks the same question once, and asks another model anew", async () => {
    const context = contextAt(mock);
    await ask(context, ["a", "a"]);
    await ask(contextAt(mock, { prices: { input: 1, output: 1 } }, context), ["a"]);
    expect(await tallyOf(context)).toMatchObject({ requests: 0, cachedReplies: 1, cost: 0 });
    await ask(contextAt(mock, { model: "gpt-5.4" }, context), ["a"]);
    expect(mock.received.map(({ body }) => body.model)).toEqual(["gpt-4o", "gpt-5.4"]);
  });
});
