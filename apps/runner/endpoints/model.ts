import { createHash } from "node:crypto";
import { setMaxListeners } from "node:events";
import { setTimeout } from "node:timers/promises";
import { type Account, GAPS, type Gap, MAX_HASHES_PER_LOOKUP, type Reply } from "../../../core/endpoints/account.ts";
import { type Endpoint, isReasoning } from "../../../core/endpoints/endpoint.ts";
import {
  type Prompt,
  type RequestBody,
  requestBody,
  roomToThink,
  worstCaseCost,
} from "../../../core/endpoints/request.ts";
import { InputError } from "../../../core/input-error.ts";
import type { JobContext } from "../job-context.ts";
import { Budget } from "./budget.ts";
import { Pacer } from "./pacer.ts";
import { readReply } from "./read-reply.ts";
import { type Completion, connect, type Fault, type Send } from "./send.ts";

const TRIES: Record<Fault["fault"], number> = {
  "rate limit": 10,
  unavailable: 5,
  timeout: 2,
  setup: 1,
  filtered: 1,
  rejected: 1,
};
const FIRST_BACKOFF_MS = 500;
const MAX_BACKOFF_MS = 30_000;
/** Longer than this is a daily quota, for which a job should not hold its slot. */
const MAX_PAUSE_MS = 600_000;
/** Prompts whose every try failed, with no reply between them: the endpoint is down. */
const MAX_FAILED_IN_A_ROW = 4;
/** Prompts with no answer before the first that has one: the endpoint cannot do this work. */
const MAX_GAPS_AT_START = 20;
const MORE_ROOM = 4;

/** The model behind a job's endpoint, asked at the endpoint's pace, under the job's cap, and never twice. */
export class Model {
  readonly endpoint: Endpoint;
  private readonly send: Send;
  private readonly budget: Budget;
  private readonly pacer: Pacer;
  private readonly halt = new AbortController();
  private readonly logged = new Set<Gap>();
  private hasAnswered = false;
  private gaps = 0;
  private failedInARow = 0;
  private lastTrouble = "";

  private constructor(
    account: Account,
    private readonly context: JobContext,
  ) {
    this.endpoint = account.endpoint;
    this.send = connect(this.endpoint);
    this.budget = new Budget(account, context.ledger);
    this.pacer = new Pacer(this.endpoint.requestsPerMinute);
    setMaxListeners(this.endpoint.concurrency, this.halt.signal);
  }

  static async open(context: JobContext): Promise<Model> {
    return new Model(await context.ledger.open(), context);
  }

  /** Replies in the order of the prompts. If it must give up, it first keeps those that are on their way. */
  async askAll(prompts: Prompt[], progress: (fraction: number) => Promise<void>): Promise<Reply[]> {
    const hashes = prompts.map((prompt) => this.hashOf(prompt));
    const distinct = new Map(hashes.map((hash, index) => [hash, prompts[index]]));
    const replies = await this.cached([...distinct.keys()]);
    const open = [...distinct].filter(([hash]) => !replies.has(hash)).values();

    const work = async (): Promise<void> => {
      for (const [hash, prompt] of open) {
        const reply = await this.ask(prompt);
        replies.set(hash, reply);
        // Failures cost nothing to try again another day.
        if ("text" in reply || (reply.gap !== "failed" && reply.gap !== "rejected"))
          await this.budget.keep(hash, reply);
        this.note(reply);
        if (this.failedInARow >= MAX_FAILED_IN_A_ROW) throw this.unusable("is not answering");
        if (!this.hasAnswered && this.gaps >= MAX_GAPS_AT_START) throw this.unusable("has given no answer");
        await progress(replies.size / distinct.size);
      }
    };
    const workers = Array.from({ length: this.endpoint.concurrency }, work);
    await Promise.all(workers.map((worker) => worker.catch((error) => this.halt.abort(error))));
    await this.budget.save();
    this.halt.signal.throwIfAborted();
    if (!this.hasAnswered && this.gaps > 0) throw this.unusable("has given no answer");
    return hashes.map((hash) => replies.get(hash) as Reply);
  }

  /** Covers all that decides the answer, and nothing else, so that a new key, price or name keeps the cache. */
  private hashOf(prompt: Prompt): string {
    const { endpoint } = this;
    const deployment = endpoint.kind === "azure" ? endpoint.deployment : null;
    const request = [endpoint.baseUrl, deployment, requestBody(endpoint, prompt)];
    return createHash("sha256").update(JSON.stringify(request)).digest("hex");
  }

  private async cached(hashes: string[]): Promise<Map<string, Reply>> {
    const replies = new Map<string, Reply>();
    for (let start = 0; start < hashes.length; start += MAX_HASHES_PER_LOOKUP) {
      const found = await this.context.ledger.lookUp(hashes.slice(start, start + MAX_HASHES_PER_LOOKUP));
      for (const [hash, reply] of Object.entries(found)) replies.set(hash, reply);
    }
    for (const reply of replies.values()) this.note(reply);
    this.budget.countCached(replies.size);
    return replies;
  }

  /** A model that ran out of tokens gets one more try, with more of them. */
  private async ask(prompt: Prompt): Promise<Reply> {
    const reply = await this.askWithRoom(prompt, roomToThink(this.endpoint));
    if ("text" in reply || reply.gap !== "truncated") return reply;
    return this.askWithRoom(prompt, roomToThink(this.endpoint) * MORE_ROOM || this.endpoint.reasoningTokens);
  }

  private async askWithRoom(prompt: Prompt, thinkingTokens: number): Promise<Reply> {
    const outcome = await this.persistently(requestBody(this.endpoint, prompt, thinkingTokens));
    if (!("fault" in outcome)) {
      this.failedInARow = 0;
      return readReply(outcome, prompt.mustFinish || isReasoning(this.endpoint));
    }
    this.lastTrouble = outcome.message;
    if (outcome.fault === "setup") throw this.unusable("cannot be used");
    if (outcome.fault === "filtered" || outcome.fault === "rejected") return { gap: outcome.fault };
    this.failedInARow++;
    return { gap: "failed" };
  }

  private async persistently(body: RequestBody): Promise<Completion | Fault> {
    const { signal } = this.halt;
    for (let tries = 1; ; tries++) {
      signal.throwIfAborted();
      const outcome = await this.budget.spend(worstCaseCost(this.endpoint, body), async () => {
        await this.pacer.turn(signal);
        return this.send(body);
      });
      if (!("fault" in outcome) || tries >= TRIES[outcome.fault]) return outcome;
      const backoff = Math.min(FIRST_BACKOFF_MS * 2 ** (tries - 1), MAX_BACKOFF_MS) * (1 - Math.random() / 4);
      const wait = outcome.retryAfterMs ?? backoff;
      if (wait > MAX_PAUSE_MS) {
        return { ...outcome, fault: "setup", message: `It asks for a pause of ${Math.ceil(wait / 60_000)} minutes.` };
      }
      if (outcome.fault === "rate limit" || outcome.retryAfterMs !== undefined) this.pacer.pause(wait);
      else await setTimeout(wait, null, { signal });
    }
  }

  private note(reply: Reply): void {
    if ("text" in reply) {
      this.hasAnswered = true;
      return;
    }
    this.gaps++;
    if (reply.gap !== "failed" && reply.gap !== "rejected") this.lastTrouble = "";
    const trouble = `${GAPS[reply.gap]}. ${this.lastTrouble}`.trim();
    if (!this.logged.has(reply.gap)) this.context.log(`At least one answer is missing: ${trouble}`);
    this.logged.add(reply.gap);
    this.lastTrouble ||= `Last, ${trouble}`;
  }

  private unusable(how: string): InputError {
    return new InputError(`The endpoint "${this.endpoint.name}" ${how}. ${this.lastTrouble}`);
  }
}
