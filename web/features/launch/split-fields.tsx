import { Group, NumberInput, Radio, SimpleGrid, Textarea } from "@mantine/core";
import type { UseFormReturnType } from "@mantine/form";
import type { ReactNode } from "react";
import { Section } from "../../shared/layout/page.tsx";
import type { LaunchValues } from "./launch-values.ts";

const COUNT = {
  min: 1,
  allowDecimal: false,
  allowNegative: false,
  hideControls: true,
  thousandSeparator: ",",
  placeholder: "Fit to the data",
};

export function SplitFields({ form }: { form: UseFormReturnType<LaunchValues> }): ReactNode {
  return (
    <Section
      title="Students"
      description="Each student's latest games are the test set, and the games before those train their adapter. Other players make up the pool."
    >
      <Radio.Group label="Choose students" {...form.getInputProps("chooseBy")}>
        <Group mt={6}>
          <Radio value="count" label="Those with the most moves" />
          <Radio value="name" label="By name" />
        </Group>
      </Radio.Group>
      {form.values.chooseBy === "name" && (
        <Textarea
          label="Player names"
          description="One to a line, as the files spell them"
          rows={4}
          required
          {...form.getInputProps("studentNames")}
        />
      )}
      <SimpleGrid cols={{ base: 1, xs: 3 }}>
        {form.values.chooseBy === "count" && (
          <NumberInput label="Number of students" {...COUNT} {...form.getInputProps("studentCount")} />
        )}
        <NumberInput label="Training moves each" {...COUNT} {...form.getInputProps("trainRecords")} />
        <NumberInput label="Test moves each" {...COUNT} {...form.getInputProps("testRecords")} />
      </SimpleGrid>
    </Section>
  );
}
