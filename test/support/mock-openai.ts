/** A loopback server that speaks OpenAI's and Azure's chat completions, refuses what they refuse, and fails on cue. */
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { Json } from "./api.ts";

export const MOCK_KEY = "sk-mock-5f1c9d27e8b04a63";
export const MOCK_API_VERSION = "2025-01-01-preview";

const FAMILIES: Record<string, "chat" | "reasoning" | "open"> = {
  "gpt-4o": "chat",
  "gpt-5.4": "reasoning",
  "o3-mini": "reasoning",
  llama: "open",
};
const UNSUPPORTED = {
  chat: ["reasoning_effort"],
  reasoning: ["temperature", "max_tokens"],
  open: ["max_completion_tokens"],
};
const DEPLOYMENTS: Record<string, string> = { "lab-chat": "gpt-4o" };

export interface Received {
  url: string;
  headers: IncomingHttpHeaders;
  body: Json;
  /** The text of the last message. */
  last: string;
  at: number;
}

type Answer = {
  content: string | null;
  refusal?: string;
  finishReason?: string;
  reasoningTokens?: number;
  logprobs?: Record<string, number>;
};
type Failure = { status: number; code?: string; message?: string; param?: string; headers?: Record<string, string> };
export type Behaviour = string | Answer | Failure | { status: 200; raw: string } | { hang: "headers" | "body" };

export class MockOpenAI {
  readonly received: Received[] = [];
  /** What a provider would charge for: every completion, whether or not the caller stayed to read it. */
  readonly billed = { inputTokens: 0, outputTokens: 0 };
  /** LoRA adapters as vLLM serves them: by model name, the base model that each is on. */
  adapters: Record<string, string> = {};
  mostAtOnce = 0;
  behave: (request: Received) => Behaviour | Promise<Behaviour> = ({ last }) => `Re: ${last}`;
  url = "";
  private atOnce = 0;
  private readonly server = createServer((request, response) => void this.serve(request, response));

  static async start(): Promise<MockOpenAI> {
    const mock = new MockOpenAI();
    await once(mock.server.listen(0, "127.0.0.1"), "listening");
    mock.url = `http://127.0.0.1:${(mock.server.address() as AddressInfo).port}`;
    return mock;
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    response.setHeader("Content-Type", "application/json");
    if (request.url === "/v1/models") {
      const data = Object.entries({ llama: null, ...this.adapters }).map(([id, parent]) => ({ id, parent }));
      return void response.end(JSON.stringify({ object: "list", data }));
    }
    const body: Json = await json(request);
    const { url = "", headers } = request;
    const received = { url, headers, body, last: body.messages.at(-1).content, at: performance.now() };
    this.received.push(received);
    this.mostAtOnce = Math.max(this.mostAtOnce, ++this.atOnce);
    const behaviour = objectionTo(received, this.adapters[body.model] ?? body.model) ?? (await this.behave(received));
    this.atOnce--;

    if (typeof behaviour === "string") response.end(this.completion(body, { content: behaviour }));
    else if ("content" in behaviour) response.end(this.completion(body, behaviour));
    else if ("raw" in behaviour) response.end(behaviour.raw);
    else if ("status" in behaviour) {
      const { status, headers, message = "Something went wrong.", code = null, param = null } = behaviour;
      const type = status >= 500 ? "server_error" : "invalid_request_error";
      response.writeHead(status, headers).end(JSON.stringify({ error: { message, type, param, code } }));
    } else if (behaviour.hang === "body") response.write("{");
  }

  private completion(body: Json, answer: Answer): string {
    const { content, refusal, finishReason = "stop", reasoningTokens = 0, logprobs } = answer;
    const top_logprobs = Object.entries(logprobs ?? {}).map(([token, logprob]) => ({ token, logprob }));
    const tokensIn = (text: string): number => Math.ceil(text.length / 4);
    const limit = body.max_completion_tokens ?? body.max_tokens;
    const isCut = reasoningTokens + tokensIn(content ?? "") > limit;
    const prompt_tokens = body.messages.reduce((sum: number, { content }: Json) => sum + tokensIn(content) + 3, 3);
    const completion_tokens = Math.min(limit, reasoningTokens + tokensIn(content ?? ""));
    this.billed.inputTokens += prompt_tokens;
    this.billed.outputTokens += completion_tokens;
    const visible = isCut ? content?.slice(0, Math.max(0, limit - reasoningTokens) * 4) : content;
    return JSON.stringify({
      id: `chatcmpl-${this.received.length}`,
      object: "chat.completion",
      created: Math.floor(Date.now() / 1000),
      model: body.model,
      choices: [
        {
          index: 0,
          message: { role: "assistant", content: visible, refusal: refusal ?? null },
          finish_reason: isCut ? "length" : finishReason,
          logprobs: body.logprobs && logprobs ? { content: [{ ...top_logprobs[0], top_logprobs }] } : null,
        },
      ],
      usage: {
        prompt_tokens,
        completion_tokens,
        total_tokens: prompt_tokens + completion_tokens,
        completion_tokens_details: { reasoning_tokens: Math.min(limit, reasoningTokens) },
      },
    });
  }
}

function objectionTo({ url, headers, body }: Received, model: string): Failure | undefined {
  const [, deployment, version] =
    /^\/openai\/deployments\/([^/]+)\/chat\/completions\?api-version=(.*)$/.exec(url) ?? [];
  if (deployment ? version !== MOCK_API_VERSION : url !== "/v1/chat/completions") {
    return { status: 404, code: "404", message: "Resource not found" };
  }
  const family = FAMILIES[deployment ? DEPLOYMENTS[deployment] : model];
  const key = deployment ? headers["api-key"] : headers.authorization?.replace(/^Bearer /, "");
  if (family !== "open" && key !== MOCK_KEY) {
    return { status: 401, code: "invalid_api_key", message: `Incorrect API key provided: ${key?.slice(0, 12)}***.` };
  }
  if (!family) {
    return { status: 404, code: deployment ? "DeploymentNotFound" : "model_not_found", message: "No such model." };
  }
  const param = UNSUPPORTED[family].find((name) => name in body);
  if (param) return { status: 400, code: "unsupported_parameter", param, message: `Unsupported parameter: ${param}.` };
}
