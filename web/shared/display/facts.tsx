import { Flex, Text } from "@mantine/core";
import type { ReactNode } from "react";

/** Labelled values. Those that are null or undefined are left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  return (
    <Flex component="dl" m={0} wrap="wrap" rowGap="md" columnGap={48}>
      {Object.entries(facts)
        .filter(([, value]) => value !== null && value !== undefined)
        .map(([label, value]) => (
          <div key={label}>
            <Text component="dt" size="xs" c="dimmed" mb={2}>
              {label}
            </Text>
            <Text component="dd" size="sm">
              {value}
            </Text>
          </div>
        ))}
    </Flex>
  );
}
