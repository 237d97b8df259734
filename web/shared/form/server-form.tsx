import { Button, Group, Stack } from "@mantine/core";
import type { UseFormReturnType } from "@mantine/form";
import type { ReactNode } from "react";
import { extensionOf } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { Problem } from "../display/problem.tsx";

export interface ServerFormProps<Values> {
  form: UseFormReturnType<Values>;
  submitLabel: string;
  /** Why the form cannot be sent yet. */
  waitingFor?: ReactNode;
  onSubmit: (values: Values) => Promise<unknown>;
  children: ReactNode;
}

/** The server does the validating. A refusal is shown at the field that it names, or else above the button. */
export function ServerForm<Values extends object>(props: ServerFormProps<Values>): ReactNode {
  const { form, submitLabel, waitingFor, onSubmit, children } = props;
  const submit = useAction(async (values: Values) => {
    try {
      await onSubmit(values);
    } catch (error) {
      const field = String(extensionOf(error, "field"));
      const input = form.getInputNode(field);
      if (!input || !(error instanceof Error)) throw error;
      form.setFieldError(field, error.message.replace(`${field}: `, ""));
      input.focus();
    }
  });
  return (
    <form onSubmit={form.onSubmit(submit.run)}>
      <Stack>
        {children}
        <Stack className="submit-row">
          <Problem message={submit.problem} />
          <Group justify="flex-end" c="dimmed">
            {waitingFor}
            <Button type="submit" loading={submit.pending} disabled={Boolean(waitingFor)}>
              {submitLabel}
            </Button>
          </Group>
        </Stack>
      </Stack>
    </form>
  );
}
