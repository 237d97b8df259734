import { Button, CopyButton, Group, TextInput } from "@mantine/core";
import type { ReactNode } from "react";

/** A token or link that the server shows once. */
export function Secret({
  label,
  description,
  value,
}: {
  label: string;
  description: string;
  value: string;
}): ReactNode {
  return (
    <Group align="flex-end" gap="xs" wrap="nowrap">
      <TextInput
        flex={1}
        readOnly
        label={label}
        description={description}
        value={value}
        onFocus={(event) => event.currentTarget.select()}
      />
      <CopyButton value={value}>
        {({ copied, copy }) => (
          <Button variant="default" onClick={copy}>
            {copied ? "Copied" : "Copy"}
          </Button>
        )}
      </CopyButton>
    </Group>
  );
}
