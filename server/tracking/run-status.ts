import { defineEnum } from "../graphql/decorators.ts";

const SILENT_AFTER_MINUTES = 30;

export const TrackedRunStatus = defineEnum("TrackedRunStatus", "Where a tracked run stands.", {
  SCHEDULED: "Its script says that it has yet to start.",
  RUNNING: "It has not ended, and its script or its job has been heard from.",
  SILENT: `It has no job, never ended, and has logged nothing for ${SILENT_AFTER_MINUTES} minutes.`,
  FINISHED: "Its job succeeded, or its script says that it finished.",
  FAILED: "Its job failed, or its script says that it did.",
  KILLED: "Its job was cancelled or queued again, or its script says that it was killed.",
});
export type TrackedRunStatus = keyof typeof TrackedRunStatus;
export type ReportedStatus = Exclude<TrackedRunStatus, "SILENT">;

/** SQL. MLflow's client reports FINISHED after an exception and nothing after a kill, so a job has the last word. */
export function statusOfRun(run: string): string {
  const reported = `${run}."reportedStatus"`;
  const byJob = `SELECT CASE
      WHEN job.status = 'RUNNING' THEN ${reported}
      WHEN job.status = 'SUCCEEDED' THEN 'FINISHED'
      WHEN job.status = 'FAILED' THEN 'FAILED'
    END FROM jobs job WHERE job.id = ${run}."jobId" AND job.attempt = ${run}."attempt"`;
  return `CASE
    WHEN ${reported} IN ('FAILED', 'KILLED') THEN ${reported}
    WHEN ${run}."jobId" IS NOT NULL THEN coalesce((${byJob}), 'KILLED')
    WHEN ${reported} = 'RUNNING' AND ${run}."heardAt" < now() - interval '${SILENT_AFTER_MINUTES} minutes' THEN 'SILENT'
    ELSE ${reported} END`;
}

/** SQL, in milliseconds. A run that its job ended is taken to have ended when it was last heard from. */
export function endOfRun(run: string): string {
  return `CASE WHEN ${statusOfRun(run)} IN ('FINISHED', 'FAILED', 'KILLED')
    THEN coalesce(${run}."endTime", CAST(extract(epoch FROM ${run}."heardAt") * 1000 AS bigint)) END`;
}
