import { In } from "typeorm";
import { runnerEnvironment } from "../../core/jobs/runner-environment.ts";
import { Dispatch } from "../executors/dispatch.ts";
import { type Executor, Rejection, type Sighting } from "../executors/executor.ts";
import { obstacleTo } from "../executors/placement.ts";
import { Queue } from "../executors/queue.ts";
import type { Lab } from "../lab.ts";
import { stop } from "./attempts.ts";
import { type Claim, claim, explainWait, readyJobs, waitingForEndpoints } from "./claims.ts";
import { Job } from "./job.ts";
import { appendLog } from "./log-line.ts";
import { fingerprintsUnderWay, reuseResults } from "./reuse.ts";

const IDLE_POLL_MS = 60_000;
const AFTER_FAILURE_POLLS = 4;
const MIN_AFTER_FAILURE_MS = 2000;
const MAX_SUBMIT_PAUSE_MS = 5 * 60_000;
/** A temporary server will not come back, so its runners need only ride out a hiccup. */
const TEMPORARY_WAIT_SECONDS = 60;

/** A dispatch, with the job that it holds, if it still does. */
export interface Holding {
  dispatch: Dispatch;
  job: Job | undefined;
}

export async function holdingsOf({ db }: Lab, executor?: string): Promise<Holding[]> {
  const dispatches = await db.findBy(Dispatch, executor ? { executor } : {});
  if (dispatches.length === 0) return [];
  const jobs = await db.findBy(Job, { dispatchId: In(dispatches.map(({ id }) => id)) });
  return dispatches.map((dispatch) => ({ dispatch, job: jobs.find(({ dispatchId }) => dispatchId === dispatch.id) }));
}

/**
 * Brings one executor and the job table into agreement. Each pass starts from what is there, so one that fails, or a
 * server that dies in the middle of one, leaves nothing for the next to undo.
 */
export class Dispatcher {
  readonly name: string;
  readonly serverUrl: string;
  private askedAt = 0;
  private submitFailedAt = 0;
  private submitPauseMs = 0;

  constructor(
    private readonly lab: Lab,
    private readonly executor: Executor,
  ) {
    const { settings } = executor;
    this.name = settings.name;
    this.serverUrl = settings.kind === "local" ? lab.address.localUrl : (settings.serverUrl ?? lab.address.publicUrl);
  }

  /** With `startsJobs` off it only follows what is under way. */
  async pass(startsJobs: boolean): Promise<void> {
    const { lab, name } = this;
    const holdings = await holdingsOf(lab, name);
    const ready = startsJobs ? await readyJobs(lab.db, name) : [];
    const hasAnswered = this.isDue(holdings.length + ready.length > 0) && (await this.ask(() => this.follow(holdings)));
    const delay = this.delay();
    if (delay) for (const job of ready) await explainWait(lab, job, delay);
    else if (hasAnswered && ready.length > 0) await this.ask(() => this.startInTurn());
  }

  /** Kills the work that no job wants any more, and resolves to whether there is nothing more to try. */
  async reap(): Promise<boolean> {
    const unwanted = (await holdingsOf(this.lab, this.name)).filter(({ job }) => !job);
    return unwanted.length === 0 || !(await this.ask(() => this.follow(unwanted)));
  }

  private delay(): string | null {
    if (this.lab.executorProblems.has(this.name)) return `The executor ${this.name} cannot be reached.`;
    const isPaused = Date.now() - this.submitFailedAt < this.submitPauseMs;
    return isPaused ? `A submission to ${this.name} has failed, so the next one waits a while.` : null;
  }

  private isDue(hasWork: boolean): boolean {
    const { pollMs } = this.executor;
    const afterFailure = Math.max(pollMs * AFTER_FAILURE_POLLS, MIN_AFTER_FAILURE_MS);
    const pause = this.lab.executorProblems.has(this.name) ? afterFailure : hasWork ? pollMs : IDLE_POLL_MS;
    return Date.now() - this.askedAt >= pause;
  }

  /** Resolves to whether the executor answered. */
  private async ask(questions: () => Promise<void>): Promise<boolean> {
    const { executorProblems } = this.lab;
    try {
      await questions();
      executorProblems.delete(this.name);
    } catch (error) {
      executorProblems.set(this.name, (error as Error).message);
    }
    this.askedAt = Date.now();
    return !executorProblems.has(this.name);
  }

  private async follow(holdings: Holding[]): Promise<void> {
    const sightings = await this.executor.observe(holdings.map(({ dispatch }) => dispatch));
    for (const { dispatch, job } of holdings) {
      const sighting = sightings.get(dispatch.id);
      if (sighting && sighting.state !== "ended") {
        await (job ? this.noteState(job, sighting) : this.executor.kill(dispatch));
        continue;
      }
      if (job && sighting) await stop(this.lab, job, sighting.cause, sighting.message);
      else if (job && (dispatch.handle || job.status === "RUNNING")) {
        await stop(this.lab, job, "LOST", `The executor ${this.name} no longer knows this job.`);
      } else if (job) await stop(this.lab, job, "INTERRUPTED", `It did not reach the executor ${this.name}.`);
      await this.executor.release(dispatch);
      await this.lab.db.delete(Dispatch, dispatch.id);
    }
  }

  private async noteState(job: Job, sighting: Sighting): Promise<void> {
    if (sighting.state === "waiting") {
      // A job that its cluster has suspended is silent through no fault of its own.
      if (job.status === "RUNNING") await this.lab.db.update(Job, job.id, { heartbeatAt: new Date() });
      await explainWait(this.lab, job, sighting.reason);
    } else if (job.status === "QUEUED") {
      await explainWait(this.lab, job, `Its runner has started, and has yet to reach ${this.serverUrl}.`);
    }
  }

  private async startInTurn(): Promise<void> {
    const { lab, executor, name, serverUrl } = this;
    const holdings = await holdingsOf(lab, name);
    const queue = new Queue(executor, {
      dispatches: holdings.length,
      takenDevices: holdings.flatMap(({ dispatch }) => dispatch.devices),
      largestWaiting: Math.max(0, ...holdings.map(({ job }) => (job?.status === "QUEUED" ? job.gpus : 0))),
    });
    const blocked = await waitingForEndpoints(lab.db);
    // Read before the results, so that a twin that finishes in between is seen as one or the other.
    const underWay = await fingerprintsUnderWay(lab.db);
    const obstacleOf = (job: Job): string | undefined => {
      if (blocked.has(job.id)) return "Another job is using its endpoint.";
      if (job.mayReuse && underWay.has(job.fingerprint)) return "It will take the result of a job with the same input.";
      return obstacleTo(lab, executor, job)?.message;
    };
    for (const job of await reuseResults(lab, await readyJobs(lab.db, name))) {
      const obstacle = obstacleOf(job);
      const turn = obstacle ? { waitsBecause: obstacle } : queue.turnOf(job.gpus);
      if ("waitsBecause" in turn) {
        await explainWait(lab, job, turn.waitsBecause);
        continue;
      }
      const claimed = await claim(lab, job, { executor: name, serverUrl, devices: turn.devices });
      // The turn was not used. That wakes another pass, which deals again.
      if (!claimed) return;
      if (job.fingerprint) underWay.add(job.fingerprint);
      await this.submit(claimed);
    }
  }

  /** If the executor's answer is lost, the next pass finds out by the dispatch's id whether the work arrived. */
  private async submit({ job, dispatch, ticket }: Claim): Promise<void> {
    const { lab, executor } = this;
    const { scratch, waitForServerMinutes } = executor.settings;
    const environment = runnerEnvironment({
      serverUrl: dispatch.serverUrl,
      ticket,
      dispatchId: dispatch.id,
      gpus: job.gpus,
      waitSeconds: Math.min(waitForServerMinutes * 60, lab.address.isTemporary ? TEMPORARY_WAIT_SECONDS : Infinity),
      scratch,
    });
    try {
      await lab.db.update(Dispatch, dispatch.id, { handle: await executor.submit({ ...job, dispatch, environment }) });
      this.submitPauseMs = 0;
    } catch (error) {
      const { message } = error as Error;
      if (error instanceof Rejection)
        return stop(lab, job, "BAD_INPUT", `The executor ${this.name} refused it. ${message}`);
      this.submitPauseMs = Math.min(Math.max(this.submitPauseMs * 2, MIN_AFTER_FAILURE_MS), MAX_SUBMIT_PAUSE_MS);
      this.submitFailedAt = Date.now();
      await appendLog(lab.db, job, [`Submitting it to ${this.name} failed. ${message}`]);
      throw error;
    }
  }
}
