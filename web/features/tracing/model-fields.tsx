import { Checkbox, NumberInput, Radio, SimpleGrid, Stack, Text } from "@mantine/core";
import type { UseFormReturnType } from "@mantine/form";
import type { ReactNode } from "react";
import {
  TRACING_MODEL_NAMES,
  TRACING_MODELS,
  TRACING_PROTOCOLS,
  type TracingSettings,
  tracingSettingsSchema,
} from "../../../core/tracing/settings.ts";
import { formatEnum } from "../../shared/display/format.ts";
import { type NumberField, numberIn } from "../../shared/form/number-field.ts";
import { Section } from "../../shared/layout/page.tsx";
import { NO_PLACEMENT, type Placement, PlacementFields } from "../cluster/placement-fields.tsx";

type NumberSetting = Exclude<keyof TracingSettings, "protocol">;

/** The settings are not nested, so that a refusal finds its field by name. */
export interface TracingValues extends Record<NumberSetting, NumberField> {
  protocol: string;
  name: string;
  synthetic: boolean;
  models: string[];
  placement: Placement;
}

const NUMBERS = tracingSettingsSchema.keyof().exclude(["protocol"]).options;
const USUAL: NumberSetting[] = ["folds", "epochs", "seed"];

export const INITIAL_VALUES: TracingValues = {
  ...tracingSettingsSchema.parse({}),
  name: "",
  synthetic: false,
  models: TRACING_MODEL_NAMES,
  placement: NO_PLACEMENT,
};

export function settingsOf(values: TracingValues): Partial<Record<NumberSetting, number>> & { protocol: string } {
  return { protocol: values.protocol, ...Object.fromEntries(NUMBERS.map((name) => [name, numberIn(values[name])])) };
}

export function ModelFields({ form }: { form: UseFormReturnType<TracingValues> }): ReactNode {
  const others = NUMBERS.filter((name) => !USUAL.includes(name));
  const numbers = (names: NumberSetting[]): ReactNode => (
    <SimpleGrid cols={{ base: 1, xs: 3 }}>
      {names.map((name) => (
        <NumberInput
          key={name}
          label={formatEnum(name.replace(/[A-Z]/g, " $&"))}
          description={tracingSettingsSchema.shape[name].description}
          inputWrapperOrder={["label", "input", "error", "description"]}
          allowDecimal={!Number.isInteger(INITIAL_VALUES[name])}
          allowNegative={false}
          hideControls
          {...form.getInputProps(name)}
        />
      ))}
    </SimpleGrid>
  );
  return (
    <Section title="Cross-validation" description="Every model gets the same folds, and no student is in two of them.">
      <Checkbox.Group label="Models" {...form.getInputProps("models")}>
        <Stack gap="xs" mt={6}>
          {Object.entries(TRACING_MODELS).map(([name, description]) => (
            <Checkbox key={name} value={name} label={name} description={description} />
          ))}
        </Stack>
      </Checkbox.Group>
      <Radio.Group label="Protocol" {...form.getInputProps("protocol")}>
        <Stack gap="xs" mt={6}>
          {Object.entries(TRACING_PROTOCOLS).map(([name, description]) => (
            <Radio key={name} value={name} label={name} description={description} />
          ))}
        </Stack>
      </Radio.Group>
      {numbers(USUAL)}
      <details open={others.some((name) => form.errors[name]) || undefined}>
        <Text component="summary" size="xs" py={4}>
          More settings
        </Text>
        {numbers(others)}
      </details>
      <PlacementFields
        value={form.values.placement}
        onChange={(placement) => form.setFieldValue("placement", placement)}
      />
    </Section>
  );
}
