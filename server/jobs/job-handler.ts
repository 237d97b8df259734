import type { EntityManager } from "typeorm";
import type { ZodType } from "zod";
import type { Configuration } from "../configuration.ts";
import type { FileStore } from "../files/file-store.ts";
import type { Job } from "./job.ts";

/** The server's side of one kind of job: what the runner is given, and what is made of its result. */
export interface JobHandler<Result = unknown> {
  /** Roughly its share of an experiment's time, for progress bars. */
  weight: number;
  /** Asked once its dependencies have succeeded. */
  reasonToSkip?(db: EntityManager, job: Job): Promise<string | null>;
  /** The job may read the files that this refers to, and no others. */
  input(db: EntityManager, job: Job, configuration: Configuration): Promise<object>;
  result: ZodType<Result>;
  /** Runs in the transaction that marks the job as succeeded. */
  save(db: EntityManager, job: Job, result: Result, files: FileStore): Promise<void>;
}
