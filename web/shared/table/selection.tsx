import { Button, Checkbox, Group, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { formatCount } from "../display/format.ts";

/** The keys of the chosen rows, in the order of choosing. It outlasts paging and filtering. */
export interface Selection {
  keys: string[];
  set(keys: string[]): void;
}

export type BulkActions = (keys: string[], clear: () => void) => ReactNode;

export function useSelection(): Selection {
  const [keys, set] = useState<string[]>([]);
  return { keys, set };
}

interface ChooserProps {
  label: string;
  selection: Selection | undefined;
  /** The rows that its box stands for. */
  keys: string[];
  children: ReactNode;
}

/** Puts a checkbox before a cell's content, if the table has a selection. */
export function Chooser({ label, selection, keys, children }: ChooserProps): ReactNode {
  if (!selection) return children;
  const missing = keys.filter((key) => !selection.keys.includes(key));
  const toggled =
    missing.length > 0 ? [...selection.keys, ...missing] : selection.keys.filter((key) => !keys.includes(key));
  return (
    <Group gap="sm" wrap="nowrap">
      <Checkbox
        size="xs"
        radius="sm"
        aria-label={label}
        checked={missing.length === 0}
        indeterminate={missing.length > 0 && missing.length < keys.length}
        onChange={() => selection.set(toggled)}
      />
      <div>{children}</div>
    </Group>
  );
}

/** Stays in view under a table while any of its rows are chosen. */
export function SelectionBar({ selection, actions }: { selection: Selection; actions?: BulkActions }): ReactNode {
  const clear = (): void => selection.set([]);
  if (selection.keys.length === 0) return null;
  return (
    <Group
      gap="xs"
      p="xs"
      pos="sticky"
      bottom={8}
      bdrs="md"
      bg="var(--mantine-color-body)"
      bd="1px solid var(--mantine-color-default-border)"
    >
      <Text size="sm" fw={550} mx={4}>
        {formatCount(selection.keys.length)} chosen
      </Text>
      {actions?.(selection.keys, clear)}
      <Button variant="default" size="xs" ml="auto" onClick={clear}>
        Choose none
      </Button>
    </Group>
  );
}
