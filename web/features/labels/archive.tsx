import { Group, Text } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { client } from "../../shared/api/client.ts";
import { graphql } from "../../shared/api/graphql.ts";
import { countOf } from "../../shared/display/format.ts";
import { ActionButton } from "../../shared/form/action-button.tsx";

const ARCHIVE = graphql("mutation Archive($ids: [ID!]!) { archive(ids: $ids) }");
const UNARCHIVE = graphql("mutation Unarchive($ids: [ID!]!) { unarchive(ids: $ids) }");
const UNDO_OFFERED_MS = 15_000;

export function unarchive(ids: string[]): Promise<unknown> {
  return client.mutate({ mutation: UNARCHIVE, variables: { ids } });
}

/** Asks nothing first, and offers to undo it. */
export async function archive(ids: string[]): Promise<void> {
  const archived = (await client.mutate({ mutation: ARCHIVE, variables: { ids } })).data?.archive ?? [];
  const id = notifications.show({
    autoClose: UNDO_OFFERED_MS,
    closeButtonProps: { "aria-label": "Dismiss" },
    message: (
      <Group justify="space-between">
        <Text size="sm">Archived {countOf(archived.length, "item")}.</Text>
        <ActionButton label="Undo" onClick={() => unarchive(archived).then(() => notifications.hide(id))} />
      </Group>
    ),
  });
}
