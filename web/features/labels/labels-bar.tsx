import { useMutation, useQuery } from "@apollo/client/react";
import { Button, Group, Text, Textarea } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useDisclosure } from "@mantine/hooks";
import { Tag } from "lucide-react";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { ActionButton } from "../../shared/form/action-button.tsx";
import { Dialog } from "../../shared/form/dialog-button.tsx";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { useIsLead } from "../../shared/session.ts";
import { archive, unarchive } from "./archive.tsx";
import { LABELS, LabelBadges } from "./labels.tsx";
import { CHANGE_TAGS, TagsField } from "./tags-field.tsx";

const LABELS_OF = graphql(
  `query LabelsOf($id: ID!) {
    experiment(id: $id) { id labels { ...Labelled } }
    evaluationRun(id: $id) { id labels { ...Labelled } }
    dataset(id: $id) { id labels { ...Labelled } }
  }`,
  [LABELS],
);
const SET_NOTE = graphql("mutation SetNote($id: ID!, $note: String!) { setNote(id: $id, note: $note) { id note } }");

type Labels = ResultOf<typeof LABELS>;

function useLabels(id: string): Labels | undefined {
  const { data } = useQuery(LABELS_OF, { variables: { id } });
  return (data?.experiment ?? data?.evaluationRun ?? data?.dataset)?.labels;
}

function LabelsForm({ labels: { id, tags, note }, close }: { labels: Labels; close: () => void }): ReactNode {
  const [changeTags] = useMutation(CHANGE_TAGS);
  const [setNote] = useMutation(SET_NOTE);
  const form = useForm({ initialValues: { tags, note } });

  // Only what was changed is sent, so that a colleague's edit meanwhile is kept.
  async function save(values: typeof form.values): Promise<void> {
    const before = form.getInitialValues();
    const add = values.tags.filter((tag) => !before.tags.includes(tag));
    const remove = before.tags.filter((tag) => !values.tags.includes(tag));
    if (add.length + remove.length > 0) await changeTags({ variables: { ids: [id], add, remove } });
    if (values.note !== before.note) await setNote({ variables: { id, note: values.note } });
    close();
  }

  return (
    <ServerForm form={form} submitLabel="Save" onSubmit={save}>
      <TagsField label="Tags" data-autofocus {...form.getInputProps("tags")} />
      <Textarea
        label="Note"
        description="Viewers see it, so keep learners’ names out."
        rows={6}
        {...form.getInputProps("note")}
      />
    </ServerForm>
  );
}

/** The tags and note of an experiment, a run or a dataset. `children` go at the end of the line of tags. */
export function LabelsBar({ id, children }: { id: string; children?: ReactNode }): ReactNode {
  const labels = useLabels(id);
  const isLead = useIsLead();
  const [opened, { open, close }] = useDisclosure();
  if (!labels) return null;
  return (
    <div>
      <Group gap={4}>
        <LabelBadges labels={labels} />
        {isLead && (
          <Button variant="subtle" size="compact-xs" leftSection={<Tag size={13} />} onClick={open}>
            Tags and note
          </Button>
        )}
        <Group ml="auto" fz="sm">
          {children}
        </Group>
      </Group>
      {labels.note && (
        <Text size="sm" mt={6} maw="52rem" style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>
          {labels.note}
        </Text>
      )}
      <Dialog title="Describe it for the lab" opened={opened} onClose={close}>
        <LabelsForm labels={labels} close={close} />
      </Dialog>
    </div>
  );
}

export function ArchiveButton({ id }: { id: string }): ReactNode {
  const labels = useLabels(id);
  if (!useIsLead() || !labels) return null;
  if (labels.archivedAt) return <ActionButton label="Unarchive" onClick={() => unarchive([id])} />;
  return <ActionButton label="Archive" onClick={() => archive([id])} />;
}
