import type { Executor, Runner } from "../executors/executor.ts";
import type { Lab } from "../lab.ts";
import { claimNext, stop } from "./attempts.ts";
import { Job } from "./job.ts";

const TICK_MS = 1000;
export const DEFAULT_LEASE_SECONDS = 60;

interface Started {
  job: Job;
  runner: Runner;
  /** How it went, once it is gone. */
  ending?: string;
}

/**
 * Brings the runners and the job table into agreement, on every change and every second. Each pass starts from what
 * is there, so one that fails while the database is away leaves nothing for the next to undo.
 */
export class Scheduler {
  private readonly started = new Set<Started>();
  private pass: Promise<void> = Promise.resolve();
  private isPassDue = false;
  private timer?: NodeJS.Timeout;
  private lastPassAt = Date.now();
  private listeningSince = Date.now();

  constructor(
    private readonly lab: Lab,
    private readonly executor: Executor,
    private readonly leaseMs: number,
  ) {}

  async start(): Promise<void> {
    await this.reconcile();
    this.lab.jobEvents.on("graphChange", this.wake);
    this.timer = setInterval(this.wake, TICK_MS);
    this.wake();
  }

  async stop(): Promise<void> {
    clearInterval(this.timer);
    this.timer = undefined;
    await this.pass;
    for (const { runner } of this.started) runner.kill();
    this.started.clear();
    await this.reconcile();
  }

  private readonly wake = (): void => {
    if (this.isPassDue || !this.timer) return;
    this.isPassDue = true;
    this.pass = this.pass
      .then(async () => {
        this.isPassDue = false;
        await this.reconcile();
        await this.fillSlots();
      })
      .catch((error) => console.error(`Could not schedule jobs, and will try again: ${error.message}`));
  };

  private async reconcile(): Promise<void> {
    const running = await this.lab.db.findBy(Job, { status: "RUNNING" });
    const now = Date.now();
    // After a laptop's sleep or a database outage, the silence was the server's and not the runners'.
    if (now - this.lastPassAt > this.leaseMs / 2 + TICK_MS) this.listeningSince = now;
    this.lastPassAt = now;

    const unclaimed = new Set(this.started);
    for (const job of running) {
      const started = [...unclaimed].find((each) => each.job.id === job.id && each.job.attempt === job.attempt);
      const silentFor = now - Math.max(Number(job.heartbeatAt), this.listeningSince);
      if (!started) await stop(this.lab, job, "INTERRUPTED", "The server stopped while this ran.");
      else if (started.ending) await stop(this.lab, job, "LOST", started.ending);
      else if (silentFor > this.leaseMs) await stop(this.lab, job, "LOST", "The runner's heartbeat stopped.");
      else unclaimed.delete(started);
    }
    // Their jobs have ended, been cancelled or been deleted.
    for (const started of unclaimed) {
      started.runner.kill();
      this.started.delete(started);
    }
  }

  private async fillSlots(): Promise<void> {
    while (this.timer && this.started.size < this.executor.slots) {
      const claim = await claimNext(this.lab);
      if (!claim) return;
      const runner = this.executor.start({ serverUrl: this.lab.address.localUrl, secret: claim.secret });
      const started: Started = { job: claim.job, runner };
      this.started.add(started);
      void runner.ended.then((ending) => {
        started.ending = ending;
        this.wake();
      });
    }
  }
}
