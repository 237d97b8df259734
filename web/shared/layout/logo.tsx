import { Group, Text } from "@mantine/core";
import Image from "next/image";
import type { ReactNode } from "react";

/** `isCompact` leaves the name out on a phone, where a header has no room for it. */
export function Logo({ isCompact }: { isCompact?: boolean }): ReactNode {
  return (
    <Group gap={10} wrap="nowrap" flex="none">
      <Image src="/icon.svg" alt="" width={26} height={26} unoptimized />
      <Text fw={650} visibleFrom={isCompact ? "xs" : undefined}>
        StudentSim Lab
      </Text>
    </Group>
  );
}
