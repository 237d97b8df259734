import { useQuery } from "@apollo/client/react";
import { Checkbox, Fieldset, NumberInput, type NumberInputProps, Radio, SimpleGrid, Stack, Text } from "@mantine/core";
import type { UseFormReturnType } from "@mantine/form";
import type { ReactNode } from "react";
import type { Enum } from "../../shared/api/graphql.ts";
import { DOMAINS, type Domain } from "../../shared/domains.ts";
import { Section } from "../../shared/layout/page.tsx";
import { PlacementFields } from "../cluster/placement-fields.tsx";
import { PROTOCOLS } from "../comparison/comparison-choice.tsx";
import { COMPACT_NOTE } from "../simulators/family.ts";
import type { LaunchValues } from "./launch-values.ts";
import { PriorFields } from "./prior-fields.tsx";

interface Choice {
  name: string;
  description: string;
}

interface Recipe extends Choice {
  family: Enum<"RecipeFamily">;
}

interface TrainingFieldsProps {
  form: UseFormReturnType<LaunchValues>;
  domain: Domain;
  /** Those that can be launched in the domain. */
  recipes: Recipe[];
}

const ADD_LATER = "Prompted models and your own predictions can be added after the launch.";

const FAMILIES = [
  { family: "COMPACT", title: "Compact networks", note: COMPACT_NOTE },
  {
    family: "LANGUAGE_MODEL",
    title: "Language models",
    note: "LoRA adapters on a language model, as in the paper. The job downloads the model, and a large one needs a GPU.",
  },
  {
    family: "COMPACT_TUTOR",
    title: "Compact tutors",
    note: "They choose a mode, a move to steer toward and the facts to reveal, and train on a CPU.",
  },
  {
    family: "LANGUAGE_MODEL_TUTOR",
    title: "Language-model tutors",
    note: "They write freely, as in the paper. The jobs download the model, and a large one needs GPUs.",
  },
];

/** A choice that was made for another domain gives way to a compact recipe. A language model is never the default. */
export function recipeOf({ recipe }: LaunchValues, recipes: Recipe[]): Recipe | undefined {
  if (!recipe) return undefined;
  return recipes.find(({ name }) => name === recipe) ?? recipes.find(({ family }) => family === "COMPACT");
}

function radios(choices: Choice[]): ReactNode {
  return choices.map(({ name, description }) => (
    <Radio key={name} value={name} label={name} description={description} />
  ));
}

export function RecipeRadios({ recipes }: { recipes: Recipe[] }): ReactNode {
  return FAMILIES.map(({ family, title, note }) => {
    const members = recipes.filter((recipe) => recipe.family === family);
    return (
      members.length > 0 && (
        <Fieldset key={family} legend={title}>
          <Stack gap="xs">
            <Text size="xs" c="dimmed">
              {note}
            </Text>
            {radios(members)}
          </Stack>
        </Fieldset>
      )
    );
  });
}

export function SeedInput(props: NumberInputProps): ReactNode {
  return (
    <NumberInput label="Seed" allowDecimal={false} allowNegative={false} hideControls max={2 ** 31 - 1} {...props} />
  );
}

export function TrainingFields({ form, domain, recipes }: TrainingFieldsProps): ReactNode {
  const protocols = useQuery(PROTOCOLS).data?.protocols ?? [];
  const chosen = recipeOf(form.values, recipes);
  return (
    <Section
      title="Simulators"
      description={
        recipes.some(({ family }) => family === "COMPACT")
          ? `A pooled model is trained, and then an adapter for each student. ${ADD_LATER}`
          : `${DOMAINS[domain].name} takes a language model. Unless you choose one, nothing is trained here and the baselines are scored. ${ADD_LATER}`
      }
    >
      {recipes.length > 0 && (
        <Radio.Group label="Recipe" {...form.getInputProps("recipe")} value={chosen?.name ?? ""}>
          <Stack gap="xs" mt={6}>
            <RecipeRadios recipes={recipes} />
            <Radio value="" label="Train nothing" description="For an experiment whose simulators you will add." />
          </Stack>
        </Radio.Group>
      )}
      {domain === "CHESS" && <PriorFields form={form} />}
      <PlacementFields
        value={form.values.placement}
        onChange={(placement) => form.setFieldValue("placement", placement)}
        usesGpus={chosen?.family === "LANGUAGE_MODEL"}
      />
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
        <SeedInput {...form.getInputProps("seed")} />
      </SimpleGrid>
      {domain === "CHESS" && chosen && (
        <Checkbox
          label="Also train tutors"
          description="Compact tutors, with and without RL against the pooled simulator. Their blind study is drafted too."
          {...form.getInputProps("tutors", { type: "checkbox" })}
        />
      )}
    </Section>
  );
}
