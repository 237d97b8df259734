import { Checkbox, Group, NumberInput, Radio, SimpleGrid, Textarea } from "@mantine/core";
import type { UseFormReturnType } from "@mantine/form";
import type { ReactNode } from "react";
import { DOMAINS, type Domain } from "../../shared/domains.ts";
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

interface SplitFieldsProps {
  form: UseFormReturnType<LaunchValues>;
  domain: Domain;
  isAuthorsLayout: boolean;
}

export function SplitFields({ form, domain, isAuthorsLayout }: SplitFieldsProps): ReactNode {
  const { split, record } = DOMAINS[domain];
  return (
    <Section
      title="Students"
      description={
        isAuthorsLayout ? "These files are in the StudentSim authors' layout, so they are split already." : split
      }
    >
      <Radio.Group label="Choose students" {...form.getInputProps("chooseBy")}>
        <Group mt={6}>
          <Radio value="count" label={isAuthorsLayout ? "As the files list them" : `Those with the most ${record}s`} />
          <Radio value="name" label="By name" />
        </Group>
      </Radio.Group>
      {form.values.chooseBy === "name" && (
        <Textarea
          label="Student names"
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
        {!isAuthorsLayout && (
          <>
            <NumberInput label={`Training ${record}s each`} {...COUNT} {...form.getInputProps("trainRecords")} />
            <NumberInput label={`Test ${record}s each`} {...COUNT} {...form.getInputProps("testRecords")} />
          </>
        )}
      </SimpleGrid>
      <Checkbox
        label="Allow leakage"
        description="Import even if test data is found in training data. Every comparison will then say so."
        {...form.getInputProps("allowLeakage", { type: "checkbox" })}
      />
    </Section>
  );
}
