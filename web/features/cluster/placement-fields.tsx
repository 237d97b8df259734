import { useQuery } from "@apollo/client/react";
import { NativeSelect, NumberInput, SimpleGrid } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { numberIn } from "../../shared/form/number-field.ts";

const EXECUTOR_CHOICES = graphql(`
  query ExecutorChoices { executors { name maxGpus timeLimitMinutes maxTimeLimitMinutes isReachable } }
`);

/** A `PlacementInput`. What is left out takes the server's default. */
export interface Placement {
  executor?: string;
  gpus?: number;
  priority?: number;
  timeLimitMinutes?: number;
}

export const NO_PLACEMENT: Placement = {};

interface PlacementFieldsProps {
  value: Placement;
  onChange(value: Placement): void;
  /** Whether the work can use a GPU. */
  usesGpus?: boolean;
}

const WHOLE = { allowDecimal: false, hideControls: true };

/** Draws nothing in a lab with one executor, unless the work can use its GPUs. */
export function PlacementFields({ value, onChange, usesGpus = false }: PlacementFieldsProps): ReactNode {
  const executors = useQuery(EXECUTOR_CHOICES).data?.executors ?? [];
  const executor = executors.find(({ name }) => name === value.executor) ?? executors.at(0);
  if (!executor) return null;
  const offersGpus = usesGpus && executor.maxGpus > 0;
  if (executors.length === 1 && !offersGpus) return null;
  return (
    <SimpleGrid cols={{ base: 2, sm: 4 }}>
      <NativeSelect
        label="Executor"
        data={executors.map(({ name, isReachable }) => ({
          value: name,
          label: isReachable ? name : `${name} (unreachable)`,
        }))}
        value={executor.name}
        onChange={(event) => onChange({ executor: event.currentTarget.value, priority: value.priority })}
      />
      {offersGpus && (
        <NumberInput
          {...WHOLE}
          label="GPUs per job"
          placeholder={`Up to ${executor.maxGpus}`}
          min={0}
          max={executor.maxGpus}
          value={value.gpus ?? ""}
          onChange={(gpus) => onChange({ ...value, gpus: numberIn(gpus) })}
        />
      )}
      <NumberInput
        {...WHOLE}
        label="Priority"
        placeholder="0; higher goes first"
        min={-100}
        max={100}
        value={value.priority ?? ""}
        onChange={(priority) => onChange({ ...value, priority: numberIn(priority) })}
      />
      <NumberInput
        {...WHOLE}
        label="Time limit (minutes)"
        placeholder={String(executor.timeLimitMinutes ?? "None")}
        min={1}
        max={executor.maxTimeLimitMinutes ?? undefined}
        value={value.timeLimitMinutes ?? ""}
        onChange={(minutes) => onChange({ ...value, timeLimitMinutes: numberIn(minutes) })}
      />
    </SimpleGrid>
  );
}
