import { useMutation } from "@apollo/client/react";
import { Checkbox, NumberInput, Select, SimpleGrid, TagsInput, TextInput } from "@mantine/core";
import { type UseFormReturnType, useForm } from "@mantine/form";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { type Recipe, type SettingSchema, useSettingSchemas } from "./recipe-settings.tsx";

const CREATE = graphql(`
  mutation CreateRecipe($input: CreateRecipeInput!) { createRecipe(input: $input) { id } }
`);

interface SettingProps {
  name: string;
  schema: SettingSchema;
  form: UseFormReturnType<{ name: string; description: string; settings: Recipe["settings"] }>;
}

function SettingInput({ name, schema: { description, type, enum: choices }, form }: SettingProps): ReactNode {
  const binding = form.getInputProps(`settings.${name}`, { type: type === "boolean" ? "checkbox" : "input" });
  const props = { label: name, description, ...binding };
  if (choices) return <Select data={choices} allowDeselect={false} {...props} />;
  if (type === "boolean") return <Checkbox {...props} />;
  if (type === "array") return <TagsInput {...props} />;
  if (type === "string") return <TextInput required withAsterisk={false} {...props} />;
  return <NumberInput allowDecimal={type !== "integer"} hideControls required withAsterisk={false} {...props} />;
}

export function RecipeForm({ base, close }: { base: Recipe & { name: string }; close: () => void }): ReactNode {
  const [create] = useMutation(CREATE);
  const schemas = useSettingSchemas(base);
  const form = useForm({ initialValues: { name: "", description: "", settings: base.settings } });

  async function save(values: typeof form.values): Promise<void> {
    // A number input gives text for some numbers, such as 0.0001 and 0.50.
    const settings = Object.fromEntries(
      Object.entries(values.settings).map(([name, value]) => [
        name,
        typeof base.settings[name] === "number" ? Number(value) : value,
      ]),
    );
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
        {schemas.map(([name, schema]) => (
          <SettingInput key={name} name={name} schema={schema} form={form} />
        ))}
      </SimpleGrid>
    </ServerForm>
  );
}
