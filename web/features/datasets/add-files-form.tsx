import { useMutation } from "@apollo/client/react";
import { Checkbox, Textarea } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { DOMAINS, type Domain } from "../../shared/domains.ts";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { routes } from "../../shared/routes.ts";
import { FileDrop } from "../../shared/upload/file-drop.tsx";
import { awaited, idsOf, useUploads } from "../../shared/upload/use-uploads.ts";

const ADD = graphql(`
  mutation AddToDataset($id: ID!, $uploadIds: [ID!]!, $studentNames: [String!], $replace: Boolean) {
    addToDataset(id: $id, uploadIds: $uploadIds, studentNames: $studentNames, replace: $replace) { id }
  }
`);

export function AddFilesForm({ id, domain, close }: { id: string; domain: Domain; close: () => void }): ReactNode {
  const router = useRouter();
  const uploads = useUploads();
  const [add] = useMutation(ADD, { onCompleted: ({ addToDataset }) => router.push(routes.dataset(addToDataset.id)) });
  const form = useForm({ initialValues: { studentNames: "", replace: false } });
  function submit({ studentNames, replace }: typeof form.values): Promise<unknown> {
    const names = studentNames.split("\n").filter((name) => name.trim());
    const variables = { id, replace, uploadIds: idsOf(uploads), studentNames: names.length > 0 ? names : undefined };
    return add({ variables }).then(close);
  }
  return (
    <ServerForm form={form} submitLabel="Make a new version" waitingFor={awaited(uploads)} onSubmit={submit}>
      <FileDrop uploads={uploads} holding="learners'" formats={DOMAINS[domain].formats} />
      <Checkbox
        label="Replace the earlier files"
        description="For a new export that holds the earlier records too."
        {...form.getInputProps("replace", { type: "checkbox" })}
      />
      <Textarea
        label="New students"
        description="Names as in the files, one a line, if anyone joins. The present students stay."
        {...form.getInputProps("studentNames")}
      />
    </ServerForm>
  );
}
