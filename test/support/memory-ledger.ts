import type { Account, Entry, Ledger } from "../../core/endpoints/account.ts";

/** Stands in for the server's side of a job's account. */
export class MemoryLedger implements Ledger {
  account?: Account;
  readonly replies: Entry["replies"] = {};

  async open(): Promise<Account> {
    if (!this.account) throw new Error("This job has no endpoint.");
    return this.account;
  }

  async lookUp(hashes: string[]): Promise<Entry["replies"]> {
    return Object.fromEntries(hashes.filter((hash) => hash in this.replies).map((hash) => [hash, this.replies[hash]]));
  }

  async record({ tally, replies }: Entry): Promise<void> {
    this.account = { ...(await this.open()), tally };
    Object.assign(this.replies, replies);
  }
}
