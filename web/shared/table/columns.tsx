import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import { formatTime } from "../display/format.ts";
import type { Column } from "./data-table.tsx";

export const CREATED: Column<{ createdAt: string }, "CREATED_AT"> = {
  header: "Created",
  sortBy: "CREATED_AT",
  numeric: true,
  cell: ({ createdAt }) => formatTime(createdAt),
};

interface DescribedProps {
  children: ReactNode;
  description: ReactNode;
  /** For a description that may end in a warning, and so must not be cut short. */
  whole?: boolean;
}

/** A cell with a quieter second line. */
export function Described({ children, description, whole }: DescribedProps): ReactNode {
  return (
    <>
      {children}
      <Text size="xs" c="dimmed" lineClamp={whole ? undefined : 2} miw={170}>
        {description}
      </Text>
    </>
  );
}
