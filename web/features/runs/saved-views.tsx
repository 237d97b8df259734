import { useMutation, useQuery } from "@apollo/client/react";
import { NativeSelect, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { ConfirmButton } from "../../shared/form/confirm-button.tsx";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { useIsLead } from "../../shared/session.ts";

const VIEWS = graphql("query RunViews { runViews { id name columns search where orderBy archived } }");
const SAVE = graphql("mutation SaveRunView($input: RunViewInput!) { saveRunView(input: $input) { id } }");
const DELETE = graphql("mutation DeleteRunView($id: ID!) { deleteRunView(id: $id) }");

export type View = Omit<ResultOf<typeof VIEWS>["runViews"][number], "id" | "name">;

const describe = ({ columns, search, where, orderBy, archived }: View): string =>
  JSON.stringify([columns, search, where, orderBy, archived]);

function SaveForm({ view, taken, close }: { view: View; taken: string[]; close: () => void }): ReactNode {
  const [save] = useMutation(SAVE);
  const form = useForm({ initialValues: { name: "" } });
  return (
    <ServerForm
      form={form}
      submitLabel={taken.includes(form.values.name.trim()) ? "Replace that view" : "Save"}
      onSubmit={({ name }) => save({ variables: { input: { ...view, name } } }).then(close)}
    >
      <TextInput
        label="Name"
        description="It keeps the columns, the filters and the order. Everyone in the lab sees it."
        required
        data-autofocus
        {...form.getInputProps("name")}
      />
    </ServerForm>
  );
}

/** `onOpen` is given nothing for the default view. */
export function SavedViews({ view, onOpen }: { view: View; onOpen: (view?: View) => void }): ReactNode {
  const views = useQuery(VIEWS).data?.runViews ?? [];
  const current = views.find((saved) => describe(saved) === describe(view));
  const [remove] = useMutation(DELETE);
  const isLead = useIsLead();
  return (
    <>
      <NativeSelect
        size="xs"
        maw={220}
        aria-label="Saved view"
        data={[{ value: "", label: "No saved view" }, ...views.map(({ id, name }) => ({ value: id, label: name }))]}
        value={current?.id ?? ""}
        onChange={({ currentTarget }) => onOpen(views.find(({ id }) => id === currentTarget.value))}
      />
      {isLead && (
        <DialogButton label="Save view">
          {(close) => <SaveForm view={view} taken={views.map(({ name }) => name)} close={close} />}
        </DialogButton>
      )}
      {isLead && current && (
        <ConfirmButton
          label="Delete view"
          question={`Delete the view “${current.name}”?`}
          onConfirm={() => remove({ variables: { id: current.id } })}
        >
          It goes for everyone. No run is touched.
        </ConfirmButton>
      )}
    </>
  );
}
