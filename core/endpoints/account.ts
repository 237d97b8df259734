/** What the server keeps for a job that calls an endpoint: its spending, and the replies that it has paid for. */
import { z } from "zod";
import type { Endpoint } from "./endpoint.ts";

export const GAPS = {
  refused: "the model refused",
  filtered: "a content filter stopped the request or the answer",
  truncated: "the model ran out of tokens before it had answered",
  empty: "the answer was empty",
  rejected: "the endpoint rejected the request",
  failed: "the request failed every time",
};
/** Why there is no answer. */
export type Gap = keyof typeof GAPS;

const replySchema = z.union([
  z.strictObject({ text: z.string() }),
  z.strictObject({ gap: z.enum(Object.keys(GAPS) as Gap[]) }),
]);
export type Reply = z.infer<typeof replySchema>;

const count = z.int().min(0);

/** Totals over all attempts, and not increments, so that a message that arrives twice counts once. */
const tallySchema = z.object({
  requests: count,
  cachedReplies: count,
  inputTokens: count,
  outputTokens: count,
  cost: z.number().min(0),
  /** The most that can be owed for requests that are in flight, or whose usage never came back. */
  unconfirmedCost: z.number().min(0),
});
export type Tally = z.infer<typeof tallySchema>;

export interface Account {
  endpoint: Endpoint;
  spendingCap: number | null;
  tally: Tally;
}

const hashSchema = z.hash("sha256");
export const MAX_HASHES_PER_LOOKUP = 1000;
export const lookupSchema = z.object({ hashes: z.array(hashSchema).max(MAX_HASHES_PER_LOOKUP) });

export const entrySchema = z.object({ tally: tallySchema, replies: z.record(hashSchema, replySchema) });
/** `replies` are new ones, by the hash of their request. */
export type Entry = z.infer<typeof entrySchema>;

/** A runner's way to its job's account. */
export interface Ledger {
  open(): Promise<Account>;
  lookUp(hashes: string[]): Promise<Entry["replies"]>;
  record(entry: Entry): Promise<void>;
}
