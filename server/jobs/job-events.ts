import { EventEmitter } from "node:events";
import type { Job } from "./job.ts";

export type JobChange = Pick<Job, "id" | "datasetId" | "experimentId" | "tracingId" | "kind">;

/** Tells the scheduler and subscribers what has been committed. One process serves a lab, so memory is enough. */
export class JobEvents extends EventEmitter<{ change: [JobChange]; graphChange: [] }> {
  constructor() {
    super();
    this.setMaxListeners(0);
  }

  statusChanged(jobs: JobChange[]): void {
    for (const job of jobs) this.emit("change", job);
    this.emit("graphChange");
  }
}
