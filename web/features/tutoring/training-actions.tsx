import { useMutation } from "@apollo/client/react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { isUnfinished } from "../../shared/display/status.tsx";
import { ActionButton } from "../../shared/form/action-button.tsx";
import { ConfirmButton } from "../../shared/form/confirm-button.tsx";
import { routes } from "../../shared/routes.ts";
import { useIsLead } from "../../shared/session.ts";
import { checkedConditions } from "./checks.ts";
import type { Training } from "./training.ts";

const DRAFT = graphql("mutation DraftTutorStudy($id: ID!) { draftTutorStudy(id: $id) { id } }");
const CANCEL = graphql("mutation CancelTutorTraining($id: ID!) { cancelTutorTraining(id: $id) { id } }");
const RETRY = graphql("mutation RetryTutorTraining($id: ID!) { retryTutorTraining(id: $id) { id } }");
const DELETE = graphql("mutation DeleteTutorTraining($id: ID!) { deleteTutorTraining(id: $id) }");

export function TrainingActions({ training }: { training: Training }): ReactNode {
  const router = useRouter();
  const variables = { id: training.id };
  const [draft] = useMutation(DRAFT, { variables });
  const [cancel] = useMutation(CANCEL, { variables });
  const [retry] = useMutation(RETRY, { variables });
  const [remove] = useMutation(DELETE, { variables, onCompleted: () => router.replace(routes.tutors) });
  if (!useIsLead()) return null;
  return (
    <>
      {!training.study && checkedConditions(training).length > 1 && (
        <ActionButton label="Draft a study" onClick={draft} />
      )}
      {training.jobs.some((job) => job.canRetry) && <ActionButton label="Retry" onClick={retry} />}
      {isUnfinished(training.status) && (
        <ConfirmButton label="Cancel jobs" question="Cancel the unfinished jobs?" onConfirm={cancel}>
          The conditions that have been trained are kept, and a retry trains the others.
        </ConfirmButton>
      )}
      <ConfirmButton label="Delete" question={`Delete “${training.name}”?`} onConfirm={remove}>
        This deletes its jobs, tutors and checks for good. Its study stays, with any ratings.
      </ConfirmButton>
    </>
  );
}
