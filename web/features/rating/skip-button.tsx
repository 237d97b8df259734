import { Button, Group, Stack, Text, TextInput } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { type ReactNode, useState } from "react";
import { Dialog } from "../../shared/form/dialog-button.tsx";
import { Key, useShortcuts } from "./shortcuts.tsx";

const COMMON_REASONS = ["I cannot judge this position", "The text is broken or cut off"];
const MAX_REASON_CHARACTERS = 1000;

function SkipForm({ onSkip }: { onSkip: (reason: string) => void }): ReactNode {
  const [reason, setReason] = useState("");
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onSkip(reason);
      }}
    >
      <Stack gap="sm">
        <Text size="sm">It goes to someone else. You can come back to it while it still needs a rating.</Text>
        <TextInput
          label="Reason"
          required
          data-autofocus
          pattern=".*\S.*"
          maxLength={MAX_REASON_CHARACTERS}
          value={reason}
          onChange={({ currentTarget }) => setReason(currentTarget.value)}
        />
        <Group gap="xs">
          {COMMON_REASONS.map((common) => (
            <Button key={common} variant="default" size="compact-xs" fw={400} onClick={() => setReason(common)}>
              {common}
            </Button>
          ))}
        </Group>
        <Button type="submit" ml="auto">
          Skip this item
        </Button>
      </Stack>
    </form>
  );
}

export function SkipButton({ onSkip }: { onSkip: (reason: string) => void }): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  useShortcuts({ s: open });
  return (
    <>
      <Button variant="default" flex="none" onClick={open}>
        Skip <Key>S</Key>
      </Button>
      {/* Unmounted at once, or the closing dialog would take the next item's first keys. */}
      {opened && (
        <Dialog title="Skip this item?" opened onClose={close}>
          <SkipForm
            onSkip={(reason) => {
              close();
              onSkip(reason);
            }}
          />
        </Dialog>
      )}
    </>
  );
}
