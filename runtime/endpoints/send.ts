/** One request on the official SDK. Nothing that leaves this file holds the key. */
import OpenAI, { APIConnectionError, APIError, AzureOpenAI } from "openai";
import { z } from "zod";
import type { Endpoint } from "../../core/endpoints/endpoint.ts";
import type { RequestBody } from "../../core/endpoints/request.ts";
import { InputError } from "../../core/input-error.ts";

/** A shorter key is a placeholder such as "none", and blotting that out would damage answers. */
const MIN_SECRET_LENGTH = 8;
const MAX_QUOTED_CHARACTERS = 300;
const FILTER_CODES = ["content_filter", "content_policy_violation", "invalid_prompt"];
const SETUP_CODES = ["insufficient_quota", "model_not_found", "unsupported_parameter", "unsupported_value"];
const NEVER_CONNECTED = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN"];

const logprobSchema = z.object({ token: z.string(), logprob: z.number() });
/** vLLM gives an adapter's base model as its `parent`. */
const modelListSchema = z.object({ data: z.array(z.object({ id: z.string(), parent: z.string().nullish() })) });
export type ModelList = z.infer<typeof modelListSchema>;

const completionSchema = z.object({
  choices: z
    .array(
      z.object({
        finish_reason: z.string().nullish(),
        message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }).optional(),
        logprobs: z
          .object({ content: z.array(z.object({ top_logprobs: z.array(logprobSchema).nullish() })).nullish() })
          .nullish(),
      }),
    )
    .min(1),
  usage: z.object({ prompt_tokens: z.int().min(0), completion_tokens: z.int().min(0) }).nullish(),
});

export interface Completion {
  text: string;
  finishReason: string | null;
  isRefusal: boolean;
  /** The likeliest candidates for the first token, if they were asked for and the server gives them. */
  candidates: z.infer<typeof logprobSchema>[];
  /** Null where the server does not say. */
  usage: { inputTokens: number; outputTokens: number } | null;
}

export interface Fault {
  /** A "setup" fault would meet every request alike. */
  fault: "setup" | "rate limit" | "unavailable" | "timeout" | "filtered" | "rejected";
  message: string;
  mayBeBilled: boolean;
  retryAfterMs?: number;
}

export interface Connection {
  complete(body: RequestBody): Promise<Completion | Fault>;
  listModels(): Promise<ModelList | Fault>;
}

function keyOf({ name, keyVariable }: Endpoint): string | null {
  if (!keyVariable) return null;
  const key = process.env[keyVariable]?.trim();
  if (key && /^[!-~]+$/.test(key)) return key;
  throw new InputError(`The endpoint "${name}" needs its key in the environment variable ${keyVariable}.`);
}

/** Left to itself, the SDK fills each of these from the environment, and would send OpenAI's key anywhere. */
function clientFor(endpoint: Endpoint, key: string | null): OpenAI {
  delete process.env.OPENAI_CUSTOM_HEADERS;
  const options = {
    apiKey: key ?? "unused",
    defaultHeaders: key ? {} : { Authorization: null },
    adminAPIKey: null,
    organization: null,
    project: null,
    logLevel: "off",
    // Retries are ours, because each must be paced and paid for.
    maxRetries: 0,
    // A redirect would carry Azure's key header to another host.
    fetchOptions: { redirect: "manual" },
  } as const;
  if (endpoint.kind !== "azure") return new OpenAI({ ...options, baseURL: endpoint.baseUrl });
  const { baseUrl, deployment, apiVersion } = endpoint;
  return new AzureOpenAI({ ...options, baseURL: `${baseUrl}/openai`, deployment, apiVersion });
}

/** `Retry-After` holds seconds or a date. OpenAI and Azure also send a finer header of their own. */
function retryAfterMs(headers: Headers): number | undefined {
  const after = headers.get("retry-after") ?? "";
  const readings = [
    Number.parseFloat(headers.get("retry-after-ms") ?? ""),
    Number.parseFloat(after) * 1000,
    Date.parse(after) - Date.now(),
  ];
  return readings.find(Number.isFinite);
}

function faultOfStatus(status: number, code: string): Fault["fault"] {
  if (FILTER_CODES.includes(code)) return "filtered";
  if (SETUP_CODES.includes(code)) return "setup";
  if (status === 429) return "rate limit";
  if (status === 408 || status === 409 || status >= 500) return "unavailable";
  return [400, 413, 422].includes(status) ? "rejected" : "setup";
}

const rootCause = (error: Error): NodeJS.ErrnoException =>
  error.cause instanceof Error ? rootCause(error.cause) : error;

function faultOf(error: Error, expected: string): Fault {
  if (error instanceof APIError && error.status) {
    const { status, code, headers } = error;
    // These quote the key in part, which no search for the whole would find.
    const message = status === 401 ? "401 The key was not accepted." : error.message;
    const fault = faultOfStatus(status, String(code));
    // A gateway's error says nothing of what the model behind it went on to do.
    return { fault, message, mayBeBilled: status === 502 || status === 504, retryAfterMs: retryAfterMs(headers) };
  }
  if (error instanceof APIConnectionError) {
    const { code = "", message } = rootCause(error);
    return { fault: "unavailable", message: message || code, mayBeBilled: !NEVER_CONNECTED.includes(code) };
  }
  // A parser's message quotes a scrap of the body, which may be a scrap of the key.
  return { fault: "unavailable", message: `The reply was not ${expected}.`, mayBeBilled: true };
}

export function connect(endpoint: Endpoint): Connection {
  const key = keyOf(endpoint);
  const client = clientFor(endpoint, key);
  const withoutKey = (text: string): string =>
    key && key.length >= MIN_SECRET_LENGTH ? text.replaceAll(key, "[key]") : text;

  async function exchange<Answer>(
    expected: string,
    ask: (signal: AbortSignal) => Promise<Answer>,
  ): Promise<Answer | Fault> {
    // The SDK's own timeout ends when the headers arrive.
    const signal = AbortSignal.timeout(Math.ceil(endpoint.timeoutSeconds * 1000));
    try {
      return await ask(signal);
    } catch (error) {
      if (signal.aborted) {
        return { fault: "timeout", message: `No reply came in ${endpoint.timeoutSeconds} s.`, mayBeBilled: true };
      }
      const fault = faultOf(error as Error, expected);
      return { ...fault, message: withoutKey(fault.message).slice(0, MAX_QUOTED_CHARACTERS) };
    }
  }

  return {
    complete: (body) =>
      exchange("a chat completion", async (signal) => {
        const { choices, usage } = completionSchema.parse(await client.chat.completions.create(body, { signal }));
        const [{ message, finish_reason, logprobs }] = choices;
        return {
          text: withoutKey(message?.content ?? ""),
          finishReason: finish_reason ?? null,
          isRefusal: Boolean(message?.refusal),
          candidates: logprobs?.content?.[0]?.top_logprobs ?? [],
          usage: usage ? { inputTokens: usage.prompt_tokens, outputTokens: usage.completion_tokens } : null,
        };
      }),
    listModels: () =>
      exchange("a list of models", async (signal) => {
        const { data } = modelListSchema.parse(await client.get("/models", { signal }));
        return { data: data.map(({ id, parent }) => ({ id, parent: parent && withoutKey(parent) })) };
      }),
  };
}
