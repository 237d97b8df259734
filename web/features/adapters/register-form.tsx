import { useMutation } from "@apollo/client/react";
import { Fieldset, NumberInput, SimpleGrid, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { type NumberField, numberIn } from "../../shared/form/number-field.ts";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { FileDrop } from "../../shared/upload/file-drop.tsx";
import { awaited, idsOf, useUploads } from "../../shared/upload/use-uploads.ts";

const REGISTER = graphql(`
  mutation RegisterAdapters($experimentId: ID!, $input: RegisterAdaptersInput!) {
    registerAdapters(experimentId: $experimentId, input: $input) { id }
  }
`);

const TEXTS = { owner: "", baseModel: "", recipeName: "", datasetHash: "" };

export function RegisterForm({ experimentId, close }: { experimentId: string; close: () => void }): ReactNode {
  const [register] = useMutation(REGISTER);
  const uploads = useUploads();
  const form = useForm({ initialValues: { ...TEXTS, seed: "" as NumberField, gpuHours: "" as NumberField } });
  const { seed, gpuHours, ...texts } = form.values;
  const input = {
    ...Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, text.trim() || undefined])),
    uploadIds: idsOf(uploads),
    seed: numberIn(seed),
    gpuHours: numberIn(gpuHours),
  };
  return (
    <ServerForm
      form={form}
      submitLabel="Register"
      waitingFor={awaited(uploads)}
      onSubmit={() => register({ variables: { experimentId, input } }).then(close)}
    >
      <Text size="sm">Name each adapter's folder after its student, or “pooled”. Weights must be safetensors.</Text>
      <FileDrop
        uploads={uploads}
        holding="adapter"
        formats="Zip or tar files of PEFT folders, or of the StudentSim authors' checkpoints"
      />
      <TextInput
        label="Whose it is"
        description="For a lone adapter: “pooled”, or a student's name"
        {...form.getInputProps("owner")}
      />
      <TextInput label="Base model" placeholder="The one that the adapters name" {...form.getInputProps("baseModel")} />
      <Fieldset legend="What you can state of their training">
        <SimpleGrid cols={2} spacing="xs">
          <TextInput label="Dataset hash" {...form.getInputProps("datasetHash")} />
          <TextInput label="Recipe" {...form.getInputProps("recipeName")} />
          <NumberInput
            label="Seed"
            allowDecimal={false}
            allowNegative={false}
            hideControls
            {...form.getInputProps("seed")}
          />
          <NumberInput
            label="GPU hours in all"
            allowNegative={false}
            hideControls
            {...form.getInputProps("gpuHours")}
          />
        </SimpleGrid>
      </Fieldset>
    </ServerForm>
  );
}
