import { Button, Group, NativeSelect, Stack, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { Funnel } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import type { RunColumn } from "./run-columns.tsx";

const OPERATORS = { "=": "is", "!=": "is not", ">": "is above", "<": "is below", IN: "is one of", LIKE: "contains" };

interface WhereFieldProps {
  columns: RunColumn[];
  where: string;
  onChange: (where: string) => void;
}

function conditionOf({ name, type }: RunColumn, operator: string, value: string): string {
  function literal(text: string): string {
    const isBare =
      type === "SETTING" ? /^(true|false|[-+.\d][\d.e+-]*)$/.test(text) : type === "NUMBER" || type === "METRIC";
    return isBare ? text : `'${text.replaceAll("'", "''")}'`;
  }
  if (operator === "IN")
    return `${name} IN (${value
      .split(",")
      .map((each) => literal(each.trim()))
      .join(", ")})`;
  return `${name} ${operator} ${literal(operator === "LIKE" ? `%${value.replace(/[\\%_]/g, "\\$&")}%` : value.trim())}`;
}

function ConditionForm({ columns, where, onChange }: WhereFieldProps): ReactNode {
  const form = useForm({ initialValues: { name: "metrics.fidelity", operator: ">", value: "" } });
  const add = form.onSubmit(({ name, operator, value }) => {
    const column = columns.find((each) => each.name === name);
    const earlier = /\bor\b/i.test(where) ? `(${where})` : where;
    if (column) onChange([earlier, conditionOf(column, operator, value)].filter(Boolean).join(" AND "));
  });
  return (
    <form onSubmit={add}>
      <Stack>
        <NativeSelect
          label="Column"
          data-autofocus
          data={columns.map(({ name, label }) => ({ value: name, label }))}
          {...form.getInputProps("name")}
        />
        <NativeSelect
          label="Test"
          data={Object.entries(OPERATORS).map(([value, label]) => ({ value, label }))}
          {...form.getInputProps("operator")}
        />
        <TextInput
          label="Value"
          required
          description={form.values.operator === "IN" && "Separate them with commas."}
          {...form.getInputProps("value")}
        />
        <Button type="submit" ml="auto">
          Add
        </Button>
      </Stack>
    </form>
  );
}

/** The filter as text, with a form that writes it for those who do not know the words. */
export function WhereField({ columns, where, onChange }: WhereFieldProps): ReactNode {
  const [typed, setTyped] = useState(where);
  useEffect(() => setTyped(where), [where]);
  const apply = (): void => {
    if (typed.trim() !== where) onChange(typed.trim());
  };
  return (
    <Group gap={8} w="100%">
      <TextInput
        size="xs"
        flex="1 1 16rem"
        aria-label="Filter"
        placeholder="metrics.fidelity > 0.5 AND (seed IN (1, 2) OR tags = 'paper')"
        spellCheck={false}
        leftSection={<Funnel size={14} />}
        styles={{ input: { fontFamily: "var(--mantine-font-family-monospace)" } }}
        value={typed}
        onChange={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={({ key }) => key === "Enter" && apply()}
        onBlur={apply}
      />
      <DialogButton label="Add a condition">
        {(close) => (
          <ConditionForm
            columns={columns}
            where={where}
            onChange={(text) => {
              onChange(text);
              close();
            }}
          />
        )}
      </DialogButton>
    </Group>
  );
}
