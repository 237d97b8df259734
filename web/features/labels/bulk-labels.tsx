import { useMutation } from "@apollo/client/react";
import { useForm } from "@mantine/form";
import type { ReactNode } from "react";
import { countOf } from "../../shared/display/format.ts";
import { ActionButton } from "../../shared/form/action-button.tsx";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { useIsLead } from "../../shared/session.ts";
import { useUrlChoice } from "../../shared/url-state.ts";
import { archive, unarchive } from "./archive.tsx";
import { ARCHIVED_FILTER } from "./labels.tsx";
import { CHANGE_TAGS, TagsField } from "./tags-field.tsx";

function TagForm({ ids, close }: { ids: string[]; close: () => void }): ReactNode {
  const [change] = useMutation(CHANGE_TAGS);
  const form = useForm<{ add: string[]; remove: string[] }>({ initialValues: { add: [], remove: [] } });
  return (
    <ServerForm
      form={form}
      submitLabel="Apply"
      onSubmit={(tags) => change({ variables: { ids, ...tags } }).then(close)}
    >
      <TagsField label="Tags to add" data-autofocus {...form.getInputProps("add")} />
      <TagsField label="Tags to remove" {...form.getInputProps("remove")} />
    </ServerForm>
  );
}

interface BulkLabelsProps {
  ids: string[];
  onArchived: () => void;
  /** That of the list. */
  scope?: string;
}

/** What a lead can do with the chosen rows of a list. */
export function BulkLabels({ ids, onArchived, scope }: BulkLabelsProps): ReactNode {
  const shown = useUrlChoice([scope, ARCHIVED_FILTER.name].filter(Boolean).join("."), ["ONLY", "INCLUDED"]);
  if (!useIsLead()) return null;
  return (
    <>
      <DialogButton label="Tag" title={`Tag ${countOf(ids.length, "item")}`}>
        {(close) => <TagForm ids={ids} close={close} />}
      </DialogButton>
      {shown !== "ONLY" && <ActionButton label="Archive" onClick={() => archive(ids).then(onArchived)} />}
      {shown && <ActionButton label="Unarchive" onClick={() => unarchive(ids).then(onArchived)} />}
    </>
  );
}
