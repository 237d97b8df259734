import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { formatDuration } from "../../shared/display/format.ts";
import { USAGE } from "../endpoints/usage.tsx";

/** All that changes as a job runs. The subscription writes it to the cache, which redraws whatever shows the job. */
export const JOB_STATE = graphql(
  `fragment JobState on Job {
    id name status progress phase attempt error stopCause startedAt finishedAt canCancel canRetry
    waitReason checkpointedAt isReused
    usage { ...Usage }
  }`,
  [USAGE],
);
export type JobState = ResultOf<typeof JOB_STATE>;

export function durationOf({ status, startedAt, finishedAt }: JobState): string | null {
  const end = status === "RUNNING" ? Date.now() : finishedAt && Date.parse(finishedAt);
  return startedAt && end ? formatDuration(end - Date.parse(startedAt)) : null;
}

/** What a running job is doing, why one waits, or why one did not run. */
export function phaseOf({ status, phase, waitReason, isReused }: JobState): string | null {
  if (isReused) return "Reused from a job with the same input.";
  return status === "RUNNING" || status === "SKIPPED" ? phase : waitReason;
}
