import { EventEmitter } from "node:events";
import { log } from "../log.ts";
import type { Job } from "./job.ts";

export type JobChange = Pick<Job, "id" | "datasetId" | "experimentId" | "tracingId" | "kind" | "status" | "attempt">;

/** Tells the scheduler and subscribers what has been committed. One process serves a lab, so memory is enough. */
export class JobEvents extends EventEmitter<{ change: [JobChange]; graphChange: [] }> {
  constructor() {
    super();
    this.setMaxListeners(0);
  }

  statusChanged(jobs: JobChange[]): void {
    for (const job of jobs) {
      const { id, kind, status, attempt } = job;
      log.info({ job: id, kind, status, attempt }, "A job moved on.");
      this.emit("change", job);
    }
    this.emit("graphChange");
  }
}
