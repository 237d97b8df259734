import { createHash } from "node:crypto";
import { setMaxListeners } from "node:events";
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
import { readReply, readTunedReply } from "../../../runtime/endpoints/read-reply.ts";
import { type Completion, type Connection, connect, type Fault } from "../../../runtime/endpoints/send.ts";
import type { JobContext } from "../job-context.ts";
import { Budget } from "./budget.ts";
import { Pacer } from "./pacer.ts";
import { persist } from "./persist.ts";

/** After this many errors in a row, or one that ends a batch, the probe tells whether they or the endpoint are at fault. */
const MAX_FAILED_IN_A_ROW = 4;
const PROBE: Prompt = {
  system: "Reply with one word.",
  messages: [{ role: "user", content: "Ready?" }],
  answerTokens: 16,
  mustFinish: false,
};
/** Prompts with no answer before the first that has one: the endpoint cannot do this work. */
const MAX_GAPS_AT_START = 20;
const MORE_ROOM = 4;
const MAX_NAMED = 5;

/** `detail` is what the endpoint said of a gap. */
type Outcome = Reply & { detail?: string };

/** An error may be gone another day, and was not charged for as an answer, so it is not cached. */
const isFinal = (reply: Reply): boolean => "text" in reply || (reply.gap !== "failed" && reply.gap !== "rejected");

/** The model behind a job's endpoint, asked at the endpoint's pace, under the job's cap, and never twice. */
export class Model {
  readonly endpoint: Endpoint;
  private readonly connection: Connection;
  private readonly budget: Budget;
  private readonly pacer: Pacer;
  private readonly halt = new AbortController();
  private readonly logged = new Set<Gap>();
  private hasAnswered = false;
  private gaps = 0;
  private failedInARow = 0;
  private latestGap = "";

  private constructor(
    account: Account,
    private readonly context: JobContext,
  ) {
    this.endpoint = account.endpoint;
    this.connection = connect(this.endpoint);
    this.budget = new Budget(account, context.ledger);
    this.pacer = new Pacer(this.endpoint.requestsPerMinute);
    setMaxListeners(this.endpoint.concurrency, this.halt.signal);
  }

  static async open(context: JobContext): Promise<Model> {
    return new Model(await context.ledger.open(), context);
  }

  /** Some servers answer as their one model whatever name they are given, so the names are checked first. */
  async requireAdapters(names: string[]): Promise<void> {
    const list = await persist(() => this.connection.listModels(), this.pacer, this.halt.signal);
    if ("fault" in list) throw this.unusable("does not list its models", list.message);
    const parents = new Map(list.data.map(({ id, parent }) => [id, parent]));
    const missing = names.filter((name) => !parents.has(name));
    if (missing.length > 0) {
      const some = missing.slice(0, MAX_NAMED).join(", ") + (missing.length > MAX_NAMED ? ", …" : "");
      throw this.unusable(
        `lacks ${missing.length} of the ${names.length} students' models`,
        `${some}. Load them, and retry.`,
      );
    }
    const { model } = this.endpoint;
    const stray = names.find((name) => (parents.get(name) ?? model) !== model);
    if (stray)
      throw this.unusable("has another base model", `${stray} is on ${parents.get(stray)}, and not on ${model}.`);
  }

  /** Replies in the order of the prompts. If it must give up, it first keeps those that are on their way. */
  async askAll(prompts: Prompt[], progress: (fraction: number) => Promise<void>): Promise<Reply[]> {
    const hashes = prompts.map((prompt) => this.hashOf(prompt));
    const distinct = new Map(hashes.map((hash, index) => [hash, prompts[index]]));
    const replies = await this.cached([...distinct.keys()]);
    const open = [...distinct].filter(([hash]) => !replies.has(hash)).values();

    const work = async (): Promise<void> => {
      for (const [hash, prompt] of open) {
        const { detail, ...reply } = await this.ask(prompt);
        replies.set(hash, reply);
        if (isFinal(reply)) await this.budget.keep(hash, reply);
        this.note(reply, detail);
        if (this.failedInARow >= MAX_FAILED_IN_A_ROW) await this.probe();
        if (!this.hasAnswered && this.gaps >= MAX_GAPS_AT_START)
          throw this.unusable("has given no answer", `${this.latestGap}.`);
        await progress(replies.size / distinct.size);
      }
    };
    const workers = Array.from({ length: this.endpoint.concurrency }, work);
    await Promise.all(workers.map((worker) => worker.catch((error) => this.halt.abort(error))));
    if (this.failedInARow > 0) await this.probe().catch((error) => this.halt.abort(error));
    await this.budget.save();
    this.halt.signal.throwIfAborted();
    return hashes.map((hash) => replies.get(hash) as Reply);
  }

  /** Covers all that decides the answer, and nothing else, so that a new key, price or name keeps the cache. */
  private hashOf(prompt: Prompt): string {
    const { endpoint } = this;
    const deployment = endpoint.kind === "azure" ? endpoint.deployment : null;
    const request = [endpoint.baseUrl, deployment, requestBody(endpoint, prompt), ...(prompt.tuned?.choices ?? [])];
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
  private async ask(prompt: Prompt): Promise<Outcome> {
    const outcome = await this.askWithRoom(prompt, roomToThink(this.endpoint));
    if ("text" in outcome || outcome.gap !== "truncated") return outcome;
    return this.askWithRoom(prompt, roomToThink(this.endpoint) * MORE_ROOM || this.endpoint.reasoningTokens);
  }

  private async askWithRoom(prompt: Prompt, thinkingTokens: number): Promise<Outcome> {
    const last = await this.request(requestBody(this.endpoint, prompt, thinkingTokens));
    if (!("fault" in last)) {
      this.failedInARow = 0;
      if (prompt.tuned) return readTunedReply(last, prompt.tuned.choices);
      return readReply(last, prompt.mustFinish || isReasoning(this.endpoint));
    }
    const { fault, message: detail } = last;
    if (fault === "setup") throw this.unusable("cannot be used", detail);
    if (fault === "filtered") return { gap: fault, detail };
    this.failedInARow++;
    return { gap: fault === "rejected" ? fault : "failed", detail };
  }

  private async probe(): Promise<void> {
    this.failedInARow = 0;
    const outcome = await this.request(requestBody(this.endpoint, PROBE));
    if ("fault" in outcome) throw this.unusable("is not answering", outcome.message);
  }

  private request(body: RequestBody): Promise<Completion | Fault> {
    const { budget, pacer, halt } = this;
    const paced = (): Promise<Completion | Fault> => pacer.turn(halt.signal).then(() => this.connection.complete(body));
    return persist(() => budget.spend(worstCaseCost(this.endpoint, body), paced), pacer, halt.signal);
  }

  private note(reply: Reply, detail?: string): void {
    if ("text" in reply) {
      this.hasAnswered = true;
      return;
    }
    this.gaps++;
    this.latestGap = detail ? `${GAPS[reply.gap]} (${detail})` : GAPS[reply.gap];
    if (!this.logged.has(reply.gap)) this.context.log(`At least one answer is missing: ${this.latestGap}.`);
    this.logged.add(reply.gap);
  }

  private unusable(how: string, why: string): InputError {
    return new InputError(`The endpoint "${this.endpoint.name}" ${how}: ${why}`);
  }
}
