/** A model endpoint as the operator configures it. It holds the name of its key's variable, and never the key. */
import { z } from "zod";

/** Node's fetch gives up on a silent server after this long, whatever we ask. */
const MAX_TIMEOUT_SECONDS = 300;

export const baseUrl = z
  .url({ protocol: /^https?$/, error: "give an http or https address" })
  .refine((url) => !/[@?#]/.test(url), "give an address without credentials or a query; use keyVariable for the key")
  .transform((url) => url.replace(/\/+$/, ""));

export const keyVariable = z
  .string("give the name of the environment variable that holds the key")
  .regex(/^[A-Z_][A-Z0-9_]*$/, "give the name of an environment variable, such as OPENAI_API_KEY, and not the key");

const prices = z.strictObject(
  { input: z.number().min(0), output: z.number().min(0) },
  "give `input` and `output`, each per million tokens",
);

const studentModel = z
  .string()
  .refine((template) => template.includes("{student}"), "put {student} where the student's pseudonym goes")
  .refine(
    (template) => !/[{}]/.test(template.replace(/\{(student|weights)\}/g, "")),
    "only {student} and {weights} are filled in",
  );

const shared = {
  model: z.string().min(1),
  /** Whether the model thinks before it answers. Told from the model's name unless given. */
  reasoning: z.boolean().optional(),
  reasoningEffort: z.enum(["none", "minimal", "low", "medium", "high", "xhigh", "max"]).optional(),
  reasoningTokens: z.int().min(1).max(1_000_000).default(4096),
  /** Replaces each prompt's own limit on the visible answer. */
  answerTokens: z.int().min(1).max(1_000_000).optional(),
  concurrency: z.int().min(1).max(256).default(4),
  requestsPerMinute: z.number().positive().optional(),
  timeoutSeconds: z.number().positive().max(MAX_TIMEOUT_SECONDS).default(120),
};

/** OpenAI and Azure always charge, so they cannot be used without prices, and hence without a cap. */
export const endpointSchema = z.discriminatedUnion("kind", [
  z.strictObject({
    ...shared,
    kind: z.literal("openai"),
    baseUrl: baseUrl.default("https://api.openai.com/v1"),
    keyVariable,
    prices,
  }),
  z.strictObject({
    ...shared,
    kind: z.literal("azure"),
    baseUrl,
    deployment: z.string().regex(/^[\w.-]+$/),
    apiVersion: z.string().min(1),
    keyVariable,
    prices,
  }),
  z.strictObject({
    ...shared,
    kind: z.literal("compatible"),
    baseUrl,
    keyVariable: keyVariable.optional(),
    prices: prices.optional(),
    /** For a server with an adapter of `model` for each student: the pattern of their model names. */
    studentModel: studentModel.optional(),
  }),
]);
export type Endpoint = z.infer<typeof endpointSchema> & { name: string };

export const studentModelOf = (endpoint: Endpoint): string | undefined =>
  endpoint.kind === "compatible" ? endpoint.studentModel : undefined;

/** The o-series, and GPT-5 and later, fine-tuned or not. */
const REASONING_MODEL = /^(ft:)?(o\d|gpt-?([5-9]|[12]\d))/i;

export function isReasoning({ reasoning, reasoningEffort, model }: Endpoint): boolean {
  return reasoning ?? (reasoningEffort !== undefined || REASONING_MODEL.test(model));
}

export function costOf({ prices }: Endpoint, inputTokens: number, outputTokens: number): number {
  return prices ? (inputTokens * prices.input + outputTokens * prices.output) / 1e6 : 0;
}
