import { useMutation } from "@apollo/client/react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { countOf } from "../../shared/display/format.ts";
import { isUnfinished } from "../../shared/display/status.tsx";
import { ActionButton } from "../../shared/form/action-button.tsx";
import { ConfirmButton } from "../../shared/form/confirm-button.tsx";
import { routes } from "../../shared/routes.ts";
import { useIsLead } from "../../shared/session.ts";
import { CloneActions } from "./clone-actions.tsx";
import type { Sweep } from "./sweep.ts";

const CANCEL = graphql("mutation CancelSweep($id: ID!) { cancelSweep(id: $id) { id } }");
const RETRY = graphql("mutation RetrySweep($id: ID!) { retrySweep(id: $id) { id } }");
const DELETE = graphql("mutation DeleteSweep($id: ID!) { deleteSweep(id: $id) }");

export function SweepActions({ sweep: { id, name, status, jobs, experiments } }: { sweep: Sweep }): ReactNode {
  const router = useRouter();
  const [cancel] = useMutation(CANCEL, { variables: { id } });
  const [retry] = useMutation(RETRY, { variables: { id } });
  const [remove] = useMutation(DELETE, { variables: { id }, onCompleted: () => router.replace(routes.sweeps) });
  const clone = <CloneActions of={{ id, kind: "sweep" }} />;
  if (!useIsLead()) return clone;
  return (
    <>
      {jobs.some((job) => job.canRetry) && <ActionButton label="Retry" onClick={retry} />}
      {isUnfinished(status) && (
        <ConfirmButton label="Cancel jobs" question="Cancel the unfinished jobs?" onConfirm={cancel}>
          The points that have finished are kept, and a retry runs the others.
        </ConfirmButton>
      )}
      {clone}
      <ConfirmButton label="Delete" question={`Delete “${name}”?`} onConfirm={remove}>
        This deletes its {countOf(experiments.length, "experiment")} for good. The dataset stays, and so does whatever
        other experiments have reused.
      </ConfirmButton>
    </>
  );
}
