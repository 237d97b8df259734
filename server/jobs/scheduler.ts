import { setTimeout } from "node:timers/promises";
import { Dispatch } from "../executors/dispatch.ts";
import { LOCAL } from "../executors/settings.ts";
import type { Lab } from "../lab.ts";
import { log } from "../log.ts";
import { stop } from "./attempts.ts";
import { Dispatcher, holdingsOf } from "./dispatcher.ts";
import { Job } from "./job.ts";

const TICK_MS = 1000;
const STOP_WITHIN_MS = 15_000;
const REAP_EVERY_MS = 100;
const SERVER_STOPPED = "The server stopped while this ran.";
export const DEFAULT_LEASE_SECONDS = 60;

export interface SchedulerOptions {
  leaseMs: number;
  startsJobs: boolean;
  /** Ends the questions that executors have not answered yet. */
  hangUp(): void;
}

function whyStranded({ executor, endsWithServer, serverUrl }: Dispatch, dispatcher?: Dispatcher): string | null {
  if (endsWithServer) return SERVER_STOPPED;
  if (!dispatcher) return `The executor ${executor} is no longer configured.`;
  return dispatcher.serverUrl === serverUrl ? null : `The server is no longer at ${serverUrl}.`;
}

/** Runs a pass whenever it is woken, and never two at once. */
class Loop {
  idle = Promise.resolve();
  private isDue = false;

  constructor(private readonly pass: () => Promise<void>) {}

  wake(): void {
    if (this.isDue) return;
    this.isDue = true;
    this.idle = this.idle
      .then(() => {
        this.isDue = false;
        return this.pass();
      })
      .catch((error) => log.error({ error }, "Could not schedule jobs, and will try again."));
  }
}

/**
 * Wakes on every change and every second. Each executor has a loop of its own, and so have the leases, so that a
 * cluster that does not answer holds up nothing but its own jobs.
 */
export class Scheduler {
  private readonly dispatchers: Dispatcher[];
  private loops: Loop[] = [];
  private timer?: NodeJS.Timeout;
  private lastPassAt = Date.now();
  private listeningSince = Date.now();

  constructor(
    private readonly lab: Lab,
    private readonly options: SchedulerOptions,
  ) {
    this.dispatchers = [...lab.executors.values()].map((executor) => new Dispatcher(lab, executor));
  }

  /** A command that opens the lab for a moment leaves alone the jobs that wait for their own server to return. */
  private get isVisiting(): boolean {
    return this.lab.address.isTemporary && !this.options.startsJobs;
  }

  async start(): Promise<void> {
    if (this.isVisiting) return;
    await this.requeueStranded();
    const passes = this.dispatchers.map((dispatcher) => async () => {
      if (this.timer) await dispatcher.pass(this.options.startsJobs);
    });
    this.loops = [...passes, () => this.enforceLimits()].map((pass) => new Loop(pass));
    this.lab.jobEvents.on("graphChange", this.wake);
    this.timer = setInterval(this.wake, TICK_MS);
    this.wake();
  }

  /** Jobs run on, unless the server is temporary. What has been cancelled is killed first. */
  async stop(): Promise<void> {
    clearInterval(this.timer);
    this.timer = undefined;
    const deadline = Date.now() + STOP_WITHIN_MS;
    const hangingUp = globalThis.setTimeout(this.options.hangUp, STOP_WITHIN_MS);
    try {
      const holdings = await holdingsOf(this.lab);
      if (holdings.every(({ dispatch }) => dispatch.executor === LOCAL)) this.options.hangUp();
      await Promise.all(this.loops.map(({ idle }) => idle));
      if (this.lab.address.isTemporary && !this.isVisiting) {
        for (const { job } of await holdingsOf(this.lab)) {
          if (job) await stop(this.lab, job, "INTERRUPTED", SERVER_STOPPED);
        }
      }
      const reap = async (dispatcher: Dispatcher): Promise<void> => {
        while (!(await dispatcher.reap()) && Date.now() < deadline) await setTimeout(REAP_EVERY_MS);
      };
      await Promise.all(this.dispatchers.map(reap));
    } finally {
      clearTimeout(hangingUp);
    }
  }

  private readonly wake = (): void => {
    if (this.timer) for (const loop of this.loops) loop.wake();
  };

  /** The attempts of an earlier server that cannot go on with this one. */
  private async requeueStranded(): Promise<void> {
    for (const { dispatch, job } of await holdingsOf(this.lab)) {
      const dispatcher = this.dispatchers.find(({ name }) => name === dispatch.executor);
      const reason = whyStranded(dispatch, dispatcher);
      if (job && reason) await stop(this.lab, job, "INTERRUPTED", reason);
      if (!dispatcher) await this.lab.db.delete(Dispatch, dispatch.id);
    }
  }

  private async enforceLimits(): Promise<void> {
    const { leaseMs } = this.options;
    const running = await this.lab.db.findBy(Job, { status: "RUNNING" });
    const now = Date.now();
    // After a laptop's sleep or a database outage, the silence was the server's and not the runners'.
    if (now - this.lastPassAt > leaseMs / 2 + TICK_MS) this.listeningSince = now;
    this.lastPassAt = now;

    for (const job of running) {
      const limitMs = (job.timeLimitMinutes ?? Infinity) * 60_000;
      // A job that finished in time while the server was away gets the chance to say so.
      const hasHadItsSay = Number(job.heartbeatAt) > this.listeningSince + TICK_MS;
      if (now - Math.max(Number(job.heartbeatAt), this.listeningSince) > leaseMs) {
        await stop(this.lab, job, "LOST", "The runner's heartbeat stopped.");
      } else if (now - Number(job.startedAt) > limitMs && hasHadItsSay) {
        await stop(this.lab, job, "TIMED_OUT", `It reached its time limit of ${job.timeLimitMinutes} min.`);
      }
    }
  }
}
