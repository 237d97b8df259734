import { useQuery } from "@apollo/client/react";
import { NumberInput, Radio, SimpleGrid, Stack } from "@mantine/core";
import type { UseFormReturnType } from "@mantine/form";
import type { ReactNode } from "react";
import { DOMAINS, type Domain } from "../../shared/domains.ts";
import { Section } from "../../shared/layout/page.tsx";
import { PROTOCOLS } from "../comparison/comparison-choice.tsx";
import { COMPACT_NOTE } from "../simulators/family.ts";
import type { LaunchValues } from "./launch-values.ts";

interface Choice {
  name: string;
  description: string;
}

interface TrainingFieldsProps {
  form: UseFormReturnType<LaunchValues>;
  domain: Domain;
  /** Those that can be launched in the domain. */
  recipes: Choice[];
}

const ADD_LATER = "Prompted models and your own predictions can be added after the launch.";

/** Empty where nothing is to be trained. A choice that was made for another domain gives way to the first recipe. */
export function recipeOf({ recipe }: LaunchValues, recipes: Choice[]): string {
  return recipe && ((recipes.find(({ name }) => name === recipe) ?? recipes.at(0))?.name ?? "");
}

function radios(choices: Choice[]): ReactNode {
  return choices.map(({ name, description }) => (
    <Radio key={name} value={name} label={name} description={description} />
  ));
}

export function TrainingFields({ form, domain, recipes }: TrainingFieldsProps): ReactNode {
  const protocols = useQuery(PROTOCOLS).data?.protocols ?? [];
  const canTrain = recipes.length > 0;
  return (
    <Section
      title="Simulators"
      description={
        canTrain
          ? `A pooled network is trained, and then an adapter for each student. ${COMPACT_NOTE} ${ADD_LATER}`
          : `${DOMAINS[domain].name} takes a language model, so nothing is trained here and the baselines are scored. ${ADD_LATER}`
      }
    >
      {canTrain && (
        <Radio.Group label="Recipe" {...form.getInputProps("recipe")} value={recipeOf(form.values, recipes)}>
          <Stack gap="xs" mt={6}>
            {radios(recipes)}
            <Radio value="" label="Train nothing" description="For an experiment whose simulators you will add." />
          </Stack>
        </Radio.Group>
      )}
      <Radio.Group
        label="Scoring protocol"
        {...form.getInputProps("protocol")}
        value={form.values.protocol || (protocols.find(({ isDefault }) => isDefault)?.name ?? "")}
      >
        <Stack gap="xs" mt={6}>
          {radios(protocols)}
        </Stack>
      </Radio.Group>
      <SimpleGrid cols={{ base: 1, xs: 3 }}>
        <NumberInput
          label="Seed"
          allowDecimal={false}
          allowNegative={false}
          hideControls
          max={2 ** 31 - 1}
          {...form.getInputProps("seed")}
        />
      </SimpleGrid>
    </Section>
  );
}
