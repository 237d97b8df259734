import { useMutation } from "@apollo/client/react";
import type { ReactNode } from "react";
import { type Enum, graphql } from "../../shared/api/graphql.ts";
import { formatEnum } from "../../shared/display/format.ts";
import { Problem } from "../../shared/display/problem.tsx";
import { ActionButton } from "../../shared/form/action-button.tsx";
import { ConfirmButton } from "../../shared/form/confirm-button.tsx";
import { useIsLead } from "../../shared/session.ts";
import { RaiseCapButton } from "../endpoints/raise-cap.tsx";
import type { JobState } from "./job-state.ts";

const CANCEL = graphql("mutation CancelJob($id: ID!) { cancelJob(id: $id) { id } }");
const RETRY = graphql("mutation RetryJob($id: ID!) { retryJob(id: $id) { id } }");

const FAILURES: Partial<Record<Enum<"StopCause">, string>> = {
  OUT_OF_MEMORY: "ran out of memory",
  TIMED_OUT: "ran out of time",
  PREEMPTED: "was preempted",
};

export function JobActions({ job: { id, name, canCancel, canRetry, checkpointedAt } }: { job: JobState }): ReactNode {
  const [cancel] = useMutation(CANCEL, { variables: { id } });
  const [retry] = useMutation(RETRY, { variables: { id } });
  if (!useIsLead()) return null;
  if (canRetry) return <ActionButton label="Retry" onClick={retry} />;
  return (
    canCancel && (
      <ConfirmButton label="Cancel job" question={`Cancel “${name}”?`} onConfirm={cancel}>
        The jobs that depend on it will be blocked. A retry starts it from{" "}
        {checkpointedAt ? "its last checkpoint" : "the beginning"}.
      </ConfirmButton>
    )
  );
}

/** `remedy` is what a lead can do about it, besides a retry. */
export function JobFailure({ job, remedy }: { job: JobState; remedy?: ReactNode }): ReactNode {
  const { id, name, status, error, stopCause, usage } = job;
  const isLead = useIsLead();
  if (status !== "FAILED") return null;
  return (
    <Problem
      title={`${name} ${(stopCause && FAILURES[stopCause]) ?? "failed"}`}
      message={error ?? `${formatEnum(stopCause ?? "ERROR")}. A lead can see the details.`}
      remedy={isLead && (usage?.spendingCap ? <RaiseCapButton jobId={id} usage={usage} /> : remedy)}
    />
  );
}
