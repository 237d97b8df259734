import { Button, Checkbox, Group, SimpleGrid, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { groupBy } from "../../../core/collections.ts";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import type { RunColumn } from "./run-columns.tsx";

const GROUPS: Partial<Record<RunColumn["type"], string>> = { METRIC: "Metrics", SETTING: "Recipe settings" };

interface ColumnPickerProps {
  available: RunColumn[];
  chosen: string[];
  onChange: (names: string[]) => void;
}

export function ColumnPicker({ available, chosen, onChange }: ColumnPickerProps): ReactNode {
  const toggle = (name: string): void =>
    onChange(chosen.includes(name) ? chosen.filter((each) => each !== name) : [...chosen, name]);
  return (
    <DialogButton label="Columns" title="Choose the columns" wide>
      {(close) => (
        <Stack>
          {[...groupBy(available, ({ type }) => GROUPS[type] ?? "About the run")].map(([group, columns]) => (
            <div key={group}>
              <Text size="sm" fw={600} mb={6}>
                {group}
              </Text>
              <SimpleGrid cols={{ base: 2, sm: 4 }} verticalSpacing={8}>
                {columns.map(({ name, label }) => (
                  <Checkbox
                    key={name}
                    size="xs"
                    radius="sm"
                    label={label}
                    checked={chosen.includes(name)}
                    onChange={() => toggle(name)}
                  />
                ))}
              </SimpleGrid>
            </div>
          ))}
          <Group justify="flex-end">
            <Button onClick={close}>Done</Button>
          </Group>
        </Stack>
      )}
    </DialogButton>
  );
}
