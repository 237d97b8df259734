import { defineEnum } from "../graphql/decorators.ts";

/** In order of precedence: a group of jobs has the first status that any of them has. */
export const JobStatus = defineEnum("JobStatus", "Where a job stands, or a group of jobs taken together.", {
  RUNNING: "A runner holds its lease.",
  QUEUED: "Waiting for the jobs that it depends on, for a free slot or GPU, or in a cluster's queue. See `waitReason`.",
  FAILED: "It stopped with an error. It can be retried.",
  CANCELLED: "Someone stopped it. It can be retried.",
  BLOCKED: "A job that it depends on failed or was cancelled. Retrying that one queues this one again.",
  SUCCEEDED: "Its results are stored.",
  SKIPPED: "It does not apply to this data. `phase` says why.",
});
export type JobStatus = keyof typeof JobStatus;

/** SQL for the status of the jobs that meet `condition`. Nothing else stores a status, so none can be out of date. */
export function statusOfJobs(condition: string): string {
  const precedence = `array_position('{${Object.keys(JobStatus)}}'::text[], job.status)`;
  return `SELECT job.status FROM jobs job WHERE ${condition} ORDER BY ${precedence} LIMIT 1`;
}

/** SQL for "`job` is the import of this row's dataset". */
export const isImportFor = (row: string): string => `(job."datasetId" = ${row}."datasetId" AND job.kind = 'IMPORT')`;

/** SQL for the values of `column` among the few jobs that have one of `statuses`. */
const ofJobsThatAre = (statuses: string[], column: string, condition = "true"): string =>
  `(SELECT "${column}" FROM jobs WHERE status = ANY('{${statuses}}') AND ${condition})`;

const UNSUCCESSFUL = Object.keys(JobStatus).filter((status) => status !== "SUCCEEDED");
const UNSETTLED = UNSUCCESSFUL.filter((status) => status !== "SKIPPED");

export const UNSUCCESSFUL_JOBS = ofJobsThatAre(UNSUCCESSFUL, "id");
export const UNSETTLED_EXPERIMENTS = ofJobsThatAre(UNSETTLED, "experimentId");
export const UNSETTLED_IMPORTS = ofJobsThatAre(UNSETTLED, "datasetId", "kind = 'IMPORT'");

/** For filtering and sorting a whole table. Nearly all has succeeded, and this looks up the jobs of only the rest. */
export const succeededUnless = (isInDoubt: string, status: string): string =>
  `(CASE WHEN ${isInDoubt} THEN (${status}) ELSE 'SUCCEEDED' END)`;
