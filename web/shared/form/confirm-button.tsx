import { Button, Group, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { useAction } from "../api/use-action.ts";
import { Problem } from "../display/problem.tsx";
import { DialogButton } from "./dialog-button.tsx";

interface ConfirmButtonProps {
  label: string;
  question: string;
  /** What will be lost. */
  children: ReactNode;
  onConfirm: () => Promise<unknown>;
}

function Confirmation({ label, children, onConfirm, close }: ConfirmButtonProps & { close: () => void }): ReactNode {
  const confirm = useAction(() => onConfirm().then(close));
  return (
    <Stack>
      <Text size="sm">{children}</Text>
      <Problem message={confirm.problem} />
      <Group justify="flex-end" gap="xs">
        <Button variant="default" onClick={close} data-autofocus>
          Go back
        </Button>
        <Button color="red" loading={confirm.pending} onClick={() => confirm.run()}>
          {label}
        </Button>
      </Group>
    </Stack>
  );
}

/** For what cannot be undone. */
export function ConfirmButton(props: ConfirmButtonProps): ReactNode {
  return (
    <DialogButton label={props.label} title={props.question}>
      {(close) => <Confirmation {...props} close={close} />}
    </DialogButton>
  );
}
