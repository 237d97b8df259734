import type { StopCause } from "../jobs/job.ts";
import type { Dispatch } from "./dispatch.ts";
import type { Gpu } from "./gpus.ts";
import type { Placement } from "./placement.ts";
import type { ExecutorSettings } from "./settings.ts";

export interface Submission extends Placement {
  dispatch: Dispatch;
  /** All that a runner needs to begin. It fetches everything else over HTTP. */
  environment: Record<string, string>;
}

export interface Ending {
  state: "ended";
  cause: StopCause;
  message: string;
}

/** What an executor knows of a dispatch. */
export type Sighting = { state: "waiting"; reason: string } | { state: "running" } | Ending;

/** The executor has said no, and would say it again. Any other error means that it could not be asked. */
export class Rejection extends Error {}

/** Somewhere that runners can be started. It knows each by its dispatch's id, so a new server can find it again. */
export interface Executor {
  readonly settings: ExecutorSettings;
  /** How many of the lab's jobs it is given at once. */
  readonly slots: number;
  /** The most GPUs that one job can have. */
  readonly maxGpus: number;
  /** The GPUs that the lab itself hands out. A cluster does that for itself. */
  readonly devices: string[] | null;
  /** Whether it would let small requests pass a large one for ever, unless the lab held them back. */
  readonly starvesLargeRequests: boolean;
  /** The least time between two questions to it. */
  readonly pollMs: number;
  /** Resolves to the executor's own id for the work. */
  submit(submission: Submission): Promise<string>;
  /** By dispatch id, leaving out those that it does not know. Asks even when there are none, to show that it can. */
  observe(dispatches: Dispatch[]): Promise<Map<string, Sighting>>;
  /** Asks for the work to end, with all its processes. */
  kill(dispatch: Dispatch): Promise<void>;
  /** Removes what work that has ended left behind. */
  release(dispatch: Dispatch): Promise<void>;
  /** Those that the server can read. */
  gpus(): Promise<Gpu[]>;
  /** Says what was found, or rejects with what is missing. */
  check(): Promise<string>;
}
