import { ActionIcon, Code, CopyButton } from "@mantine/core";
import { Check, Copy } from "lucide-react";
import type { ReactNode } from "react";

const SHOWN_DIGITS = 12;

export function Hash({ value }: { value: string }): ReactNode {
  return (
    <span style={{ display: "inline-flex", alignItems: "center", gap: 4 }}>
      <Code title={value}>{value.slice(0, SHOWN_DIGITS)}</Code>
      <CopyButton value={value}>
        {({ copied, copy }) => (
          <ActionIcon variant="subtle" color="gray" size={24} aria-label="Copy the whole hash" onClick={copy}>
            {copied ? <Check size={13} /> : <Copy size={13} />}
          </ActionIcon>
        )}
      </CopyButton>
    </span>
  );
}
