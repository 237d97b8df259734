import { useMutation } from "@apollo/client/react";
import { NativeSelect, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { DOMAIN_FILTER, type Domain } from "../../shared/domains.ts";
import { FileForm } from "../../shared/upload/file-form.tsx";

const IMPORT_RECIPE = graphql(`
  mutation ImportRecipe($uploadId: ID!, $name: String, $domain: Domain) {
    importRecipe(uploadId: $uploadId, name: $name, domain: $domain) { id }
  }
`);

export function ImportRecipesForm({ close }: { close: () => void }): ReactNode {
  const [importRecipe] = useMutation(IMPORT_RECIPE);
  const form = useForm<{ name: string; domain: Domain | "" }>({ initialValues: { name: "", domain: "" } });
  return (
    <FileForm
      form={form}
      submitLabel="Import"
      holding="config"
      formats="The StudentSim authors' training YAML. Each becomes a language-model recipe."
      onFile={(uploadId, { name, domain }) =>
        importRecipe({ variables: { uploadId, name: name.trim() || undefined, domain: domain || undefined } })
      }
      onDone={close}
    >
      <TextInput label="Name" placeholder="The file's name" {...form.getInputProps("name")} />
      <NativeSelect
        label="Domain"
        data={[{ value: "", label: "As the file says" }, ...DOMAIN_FILTER.choices]}
        {...form.getInputProps("domain")}
      />
    </FileForm>
  );
}
