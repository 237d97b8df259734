import type { EntityManager } from "typeorm";
import type { Configuration } from "./configuration.ts";
import type { Executor } from "./executors/executor.ts";
import type { FileStore } from "./files/file-store.ts";
import type { Address } from "./http/address.ts";
import type { JobEvents } from "./jobs/job-events.ts";

/** The parts of a running server that features share. */
export interface Lab {
  /** Inside a transaction use that transaction's manager: the embedded database has one connection. */
  db: EntityManager;
  isDatabaseEmbedded: boolean;
  files: FileStore;
  jobEvents: JobEvents;
  address: Address;
  configuration: Configuration;
  executors: ReadonlyMap<string, Executor>;
  /** By name, why an executor did not answer when it was last asked. */
  executorProblems: Map<string, string>;
}
