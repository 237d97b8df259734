import { costOf, type Endpoint, isReasoning } from "./endpoint.ts";
import { bytesIn, type Prompt, requestBody } from "./request.ts";

/** Prose takes about four bytes a token, and notation and numbers nearer two. */
const BYTES_PER_TOKEN = 3;
const TOKENS_AROUND_MESSAGE = 4;
/** Nothing but a trial can say how long a model will think. */
const ASSUMED_THINKING_TOKENS = 1000;

/** A prompt that stands for `weight` like it. */
export interface Sample {
  prompt: Prompt;
  answerBytes: number;
  weight: number;
}

export interface Estimate {
  requests: number;
  inputTokens: number;
  outputTokens: number;
  cost: number | null;
}

export function estimate(endpoint: Endpoint, samples: Sample[]): Estimate {
  const thinks = isReasoning(endpoint) && endpoint.reasoningEffort !== "none";
  const thinking = thinks ? Math.min(ASSUMED_THINKING_TOKENS, endpoint.reasoningTokens) : 0;
  const total = (each: (sample: Sample) => number): number =>
    Math.round(samples.reduce((sum, sample) => sum + sample.weight * each(sample), 0));
  const inputTokens = total(({ prompt }) =>
    requestBody(endpoint, prompt).messages.reduce(
      (sum, { content }) => sum + bytesIn(content) / BYTES_PER_TOKEN + TOKENS_AROUND_MESSAGE,
      0,
    ),
  );
  const outputTokens = total(({ answerBytes }) => Math.ceil(answerBytes / BYTES_PER_TOKEN) + thinking);
  const cost = endpoint.prices ? costOf(endpoint, inputTokens, outputTokens) : null;
  return { requests: total(() => 1), inputTokens, outputTokens, cost };
}
