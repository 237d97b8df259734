import { Group, Text } from "@mantine/core";
import Image from "next/image";
import type { ReactNode } from "react";

export function Logo(): ReactNode {
  return (
    <Group gap={10} wrap="nowrap">
      <Image src="/icon.svg" alt="" width={26} height={26} unoptimized />
      <Text fw={650}>StudentSim Lab</Text>
    </Group>
  );
}
