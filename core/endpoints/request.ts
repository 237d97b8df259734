/** What is sent to an endpoint, and what it can cost. */
import type { ChatMessage } from "../chat.ts";
import type { Question } from "../language-models/question.ts";
import { costOf, type Endpoint, isReasoning } from "./endpoint.ts";

export interface Prompt {
  system?: string;
  messages: ChatMessage[];
  /** Room for the visible answer. */
  answerTokens: number;
  /** Whether an answer that runs past its room is of no use. */
  mustFinish: boolean;
  /** For a student's own model, which is asked just as our engines would ask it. */
  tuned?: { model: string } & Pick<Question, "repetitionPenalty" | "choices">;
}

export interface RequestBody {
  model: string;
  messages: (ChatMessage | { role: "system"; content: string })[];
  temperature?: number;
  reasoning_effort?: Endpoint["reasoningEffort"];
  max_tokens?: number;
  max_completion_tokens?: number;
  logprobs?: true;
  top_logprobs?: number;
  /** These two are vLLM's. */
  repetition_penalty?: number;
  chat_template_kwargs?: { enable_thinking: false };
}

/** The most that vLLM gives unless it is started with --max-logprobs. */
const TOP_LOGPROBS = 20;

/** A chat template's own tokens around one message, generously. */
const MAX_TOKENS_AROUND_MESSAGE = 32;

export const roomToThink = (endpoint: Endpoint): number => (isReasoning(endpoint) ? endpoint.reasoningTokens : 0);

/**
 * Reasoning models refuse `temperature`. OpenAI and Azure have replaced `max_tokens`, which reasoning models refuse
 * too, while it is the one name that every compatible server knows.
 */
export function requestBody(endpoint: Endpoint, prompt: Prompt, thinkingTokens = roomToThink(endpoint)): RequestBody {
  const { system, messages, answerTokens, tuned } = prompt;
  if (tuned) {
    return {
      model: tuned.model,
      messages,
      temperature: 0,
      max_tokens: endpoint.answerTokens ?? answerTokens,
      repetition_penalty: tuned.repetitionPenalty,
      chat_template_kwargs: { enable_thinking: false },
      ...(tuned.choices && { logprobs: true, top_logprobs: TOP_LOGPROBS }),
    };
  }
  const limit = (endpoint.answerTokens ?? answerTokens) + thinkingTokens;
  return {
    model: endpoint.model,
    messages: system ? [{ role: "system", content: system }, ...messages] : messages,
    ...(isReasoning(endpoint) ? { reasoning_effort: endpoint.reasoningEffort } : { temperature: 0 }),
    ...(endpoint.kind === "compatible" ? { max_tokens: limit } : { max_completion_tokens: limit }),
  };
}

export const bytesIn = (text: string): number => new TextEncoder().encode(text).length;

/** No token is shorter than a byte, and no reply is longer than its limit. */
export function worstCaseCost(endpoint: Endpoint, body: RequestBody): number {
  const inputTokens = body.messages.reduce((sum, { content }) => sum + bytesIn(content) + MAX_TOKENS_AROUND_MESSAGE, 0);
  return costOf(endpoint, inputTokens, body.max_tokens ?? body.max_completion_tokens ?? 0);
}
