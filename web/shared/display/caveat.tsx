import { Group, Text } from "@mantine/core";
import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

/** What must be read together with a score. Draws nothing without text. */
export function Caveat({ children }: { children: string | null | undefined }): ReactNode {
  if (!children) return null;
  return (
    <Group gap={6} wrap="nowrap" align="flex-start" c="var(--caveat)" data-caveat>
      <TriangleAlert size={13} style={{ flex: "none", marginTop: 2 }} />
      <Text size="xs" ta="left" style={{ whiteSpace: "normal" }}>
        {children}
      </Text>
    </Group>
  );
}
