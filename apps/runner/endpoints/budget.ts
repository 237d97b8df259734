import type { Account, Entry, Ledger, Reply, Tally } from "../../../core/endpoints/account.ts";
import { costOf } from "../../../core/endpoints/endpoint.ts";
import { InputError } from "../../../core/input-error.ts";
import type { Completion, Fault } from "../../../runtime/endpoints/send.ts";

const money = (amount: number): string => String(Number(amount.toPrecision(4)));

/**
 * Keeps a job under its cap. The most that a request can cost is set aside, on the server, before the request is
 * sent, so the cap holds even if the runner dies with requests in flight.
 */
export class Budget {
  /** Without the requests in flight. */
  private readonly settled: Tally;
  private readonly inFlight = new Set<{ worstCase: number }>();
  private readonly waiting: (() => void)[] = [];
  private unsaved: Entry["replies"] = {};
  private saving = Promise.resolve();
  private isSaveDue = false;

  constructor(
    private readonly account: Account,
    private readonly ledger: Ledger,
  ) {
    this.settled = { ...account.tally };
  }

  get tally(): Tally {
    const setAside = [...this.inFlight].reduce((sum, { worstCase }) => sum + worstCase, 0);
    const { requests, unconfirmedCost } = this.settled;
    return { ...this.settled, requests: requests + this.inFlight.size, unconfirmedCost: unconfirmedCost + setAside };
  }

  /** `request` rejects only if it sent nothing. */
  async spend(worstCase: number, request: () => Promise<Completion | Fault>): Promise<Completion | Fault> {
    while (!this.hasRoomFor(worstCase)) {
      if (this.inFlight.size === 0) throw this.capReached(worstCase);
      await new Promise<void>((resolve) => this.waiting.push(resolve));
    }
    const hold = { worstCase };
    this.inFlight.add(hold);
    try {
      if (worstCase > 0) await this.save();
      const outcome = await request();
      this.charge(outcome, worstCase);
      return outcome;
    } finally {
      this.inFlight.delete(hold);
      for (const wake of this.waiting.splice(0)) wake();
    }
  }

  countCached(replies: number): void {
    this.settled.cachedReplies += replies;
  }

  keep(hash: string, reply: Reply): Promise<void> {
    this.unsaved[hash] = reply;
    return this.save();
  }

  /** Saves go one at a time, so the latest totals win, and those asked for meanwhile share the next. */
  save(): Promise<void> {
    if (this.isSaveDue) return this.saving;
    this.isSaveDue = true;
    this.saving = this.saving.then(() => {
      const replies = this.unsaved;
      this.unsaved = {};
      this.isSaveDue = false;
      return this.ledger.record({ tally: this.tally, replies });
    });
    return this.saving;
  }

  private hasRoomFor(worstCase: number): boolean {
    const { cost, unconfirmedCost } = this.tally;
    return cost + unconfirmedCost + worstCase <= (this.account.spendingCap ?? Number.POSITIVE_INFINITY);
  }

  private charge(outcome: Completion | Fault, worstCase: number): void {
    this.settled.requests++;
    if ("fault" in outcome || !outcome.usage) {
      if (!("fault" in outcome) || outcome.mayBeBilled) this.settled.unconfirmedCost += worstCase;
      return;
    }
    const { inputTokens, outputTokens } = outcome.usage;
    this.settled.inputTokens += inputTokens;
    this.settled.outputTokens += outputTokens;
    this.settled.cost += costOf(this.account.endpoint, inputTokens, outputTokens);
  }

  private capReached(worstCase: number): InputError {
    const { cost, unconfirmedCost } = this.tally;
    return new InputError(
      `The spending cap of ${this.account.spendingCap} is reached: up to ${money(cost + unconfirmedCost)} is spent, ` +
        `and the next request could cost ${money(worstCase)}. Raise the cap and retry. The answers so far are kept.`,
    );
  }
}
