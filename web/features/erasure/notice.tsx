import { useMutation, useQuery } from "@apollo/client/react";
import { Alert, Group, Text } from "@mantine/core";
import { UserX } from "lucide-react";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { countOf } from "../../shared/display/format.ts";
import { ActionButton } from "../../shared/form/action-button.tsx";
import { useIsLead } from "../../shared/session.ts";

const ERASED = graphql(`
  query ErasedFromDataset($id: ID!) { dataset(id: $id) { id name erasedPeople awaitingRetraining { id } } }
`);
const RETRAIN = graphql("mutation RetrainWithdrawn($id: ID!) { retrainWithdrawn(datasetId: $id) { id } }");

/** Draws nothing unless someone has been erased from the dataset or, with `onlyIfWaiting`, something awaits retraining. */
export function ErasureNotice({
  datasetId: id,
  onlyIfWaiting,
}: {
  datasetId: string;
  onlyIfWaiting?: boolean;
}): ReactNode {
  const isLead = useIsLead();
  const dataset = useQuery(ERASED, { variables: { id } }).data?.dataset;
  const [retrain] = useMutation(RETRAIN);
  const waiting = dataset?.awaitingRetraining.length ?? 0;
  if (!dataset?.erasedPeople || (onlyIfWaiting && waiting === 0)) return null;
  const who = dataset.erasedPeople === 1 ? "One person has" : `${dataset.erasedPeople} people have`;
  return (
    <Alert color={waiting > 0 ? "yellow" : "gray"} icon={<UserX />} role="status">
      <Group justify="space-between" gap="xs">
        <Text size="sm" flex="1 1 20rem">
          {who} been erased from “{dataset.name}”, with their scores.
          {waiting > 0 &&
            ` Models that had learned from them are withdrawn: ${countOf(waiting, "job")} must run again.`}
        </Text>
        {isLead && waiting > 0 && <ActionButton label="Retrain" onClick={() => retrain({ variables: { id } })} />}
      </Group>
    </Alert>
  );
}
