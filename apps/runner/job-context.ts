import type { Readable } from "node:stream";
import type { Ledger } from "../../core/endpoints/account.ts";
import type { FileRef } from "../../core/jobs/protocol.ts";
import type { ScoreCache } from "../../core/tutoring/score-cache.ts";

/**
 * All that a job can do to the outside world. Heartbeats share the job's event loop, so long computations must
 * await `progress` at least every few seconds.
 */
export interface JobContext {
  log(message: string): void;
  /** Adds a point to one of the job's curves. */
  measure(name: string, step: number, value: number): void;
  /** Sets how far the whole job has come, from 0 to 1, and lets the event loop turn. Cheap enough for every step. */
  progress(fraction: number, phase: string): Promise<void>;
  /** Streams one of the job's input files, and fails at its end if the hash is not the one promised. */
  read(file: FileRef): Readable;
  write(bytes: Uint8Array | AsyncIterable<Uint8Array>): Promise<FileRef>;
  /**
   * Stores how far the work has come, in place of the last checkpoint. The files that `state` refers to outlive this
   * attempt, and the next may read them and name them in its result. Those that a later checkpoint or the result
   * leaves out are deleted.
   */
  saveCheckpoint(state: object): Promise<void>;
  /** What an earlier attempt stored last. */
  lastCheckpoint<State>(): Promise<State | null>;
  /** For a job that calls a model endpoint: its spending, and the replies that have been paid for. */
  readonly ledger: Ledger;
  /** For a job that scores positions: what engines have found before, for any dataset. */
  readonly engineScores: ScoreCache;
  /** For a child process that logs to the server itself. The secret is good for this attempt alone. */
  readonly server: { url: string; secret: string };
}

/** The context for one stage of a job, whose own progress from 0 to 1 fills the job's from `start` to `end`. */
export function partOf(context: JobContext, start: number, end: number): JobContext {
  const progress: JobContext["progress"] = (fraction, phase) =>
    context.progress(start + (end - start) * fraction, phase);
  return new Proxy(context, {
    get(target, key: keyof JobContext) {
      const member: unknown = key === "progress" ? progress : target[key];
      return typeof member === "function" ? member.bind(target) : member;
    },
  });
}
