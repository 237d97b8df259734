import { useMutation, useQuery } from "@apollo/client/react";
import { Checkbox, Group, NumberInput, Stack } from "@mantine/core";
import { type UseFormReturnType, useForm } from "@mantine/form";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { ConfirmButton } from "../../shared/form/confirm-button.tsx";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import { type NumberField, numberIn } from "../../shared/form/number-field.ts";
import { FileForm } from "../../shared/upload/file-form.tsx";
import type { LaunchValues } from "./launch-values.ts";

const PRIORS = graphql(`query Priors { priors(first: 1000) { nodes { id name rating } } }`);
const CREATE = graphql(`mutation CreatePrior($input: CreatePriorInput!) { createPrior(input: $input) { id } }`);
const DELETE = graphql(`mutation DeletePrior($id: ID!) { deletePrior(id: $id) }`);

function AddPriors({ onAdded, onDone }: { onAdded: (id: string) => void; onDone: () => void }): ReactNode {
  const [create] = useMutation(CREATE);
  const form = useForm<{ rating: NumberField }>({ initialValues: { rating: "" } });
  async function add(uploadId: string, { rating }: { rating: NumberField }): Promise<void> {
    const { data } = await create({ variables: { input: { uploadId, rating: numberIn(rating) } } });
    if (data) onAdded(data.createPrior.id);
  }
  return (
    // React passes a dialog's events up to the launch form, which would be submitted too.
    <Stack onSubmit={(event) => event.stopPropagation()}>
      <FileForm
        form={form}
        submitLabel="Add"
        holding="networks"
        formats="Leela-format ONNX, gzipped or not"
        onFile={add}
        onDone={onDone}
      >
        <NumberInput
          label="Rating"
          description="Leave it empty for files named like maia-1500.onnx."
          allowDecimal={false}
          allowNegative={false}
          hideControls
          {...form.getInputProps("rating")}
        />
      </FileForm>
    </Stack>
  );
}

export function PriorFields({ form }: { form: UseFormReturnType<LaunchValues> }): ReactNode {
  const priors = useQuery(PRIORS).data?.priors.nodes ?? [];
  const [remove] = useMutation(DELETE);
  const choose = (id: string, isChosen: boolean): void =>
    form.setFieldValue("priorIds", (ids) => [...ids.filter((other) => other !== id), ...(isChosen ? [id] : [])]);
  return (
    <Checkbox.Group
      label="Priors"
      description="Optional networks of your own, such as Maia. They become a baseline and an input of the compact simulators. Each game goes to the one nearest in rating."
      {...form.getInputProps("priorIds")}
    >
      <Stack gap={6} my={6} align="flex-start">
        {priors.map(({ id, name, rating }) => (
          <Group key={id} justify="space-between" w="100%" wrap="nowrap">
            <Checkbox value={id} label={`${name} (rated ${rating})`} />
            <ConfirmButton
              label="Delete"
              question={`Delete ${name}?`}
              onConfirm={() => remove({ variables: { id } }).then(() => choose(id, false))}
            >
              Its file is removed from the server.
            </ConfirmButton>
          </Group>
        ))}
        <DialogButton label="Add priors">
          {(close) => <AddPriors onAdded={(id) => choose(id, true)} onDone={close} />}
        </DialogButton>
      </Stack>
    </Checkbox.Group>
  );
}
