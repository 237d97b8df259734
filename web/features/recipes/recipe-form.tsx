import { useMutation } from "@apollo/client/react";
import { NumberInput, SimpleGrid, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { type Recipe, useSettingSchemas } from "./recipe-settings.tsx";

const CREATE = graphql(`
  mutation CreateRecipe($input: CreateRecipeInput!) { createRecipe(input: $input) { id } }
`);

export function RecipeForm({ base, close }: { base: Recipe & { name: string }; close: () => void }): ReactNode {
  const [create] = useMutation(CREATE);
  const schemas = useSettingSchemas(base);
  const form = useForm({ initialValues: { name: "", description: "", settings: base.settings } });

  async function save(values: typeof form.values): Promise<void> {
    // A number input gives text for some numbers, such as 0.0001 and 0.50.
    const settings = Object.fromEntries(Object.entries(values.settings).map(([name, value]) => [name, Number(value)]));
    await create({ variables: { input: { ...values, settings, domain: base.domain, basedOn: base.name } } });
    close();
  }

  return (
    <ServerForm form={form} submitLabel="Save recipe" onSubmit={save}>
      <TextInput
        label="Name"
        description="Lower-case letters, digits, dots and hyphens"
        required
        data-autofocus
        {...form.getInputProps("name")}
      />
      <TextInput label="What it is good for" {...form.getInputProps("description")} />
      <SimpleGrid cols={{ base: 1, xs: 2 }} style={{ alignItems: "end" }}>
        {schemas.map(([name, { description, type }]) => (
          <NumberInput
            key={name}
            label={name}
            description={description}
            allowDecimal={type !== "integer"}
            hideControls
            required
            withAsterisk={false}
            {...form.getInputProps(`settings.${name}`)}
          />
        ))}
      </SimpleGrid>
    </ServerForm>
  );
}
