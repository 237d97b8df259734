"use client";

import { useMutation, useQuery } from "@apollo/client/react";
import { NativeSelect, Radio, SimpleGrid, Skeleton, Stack, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { trainsTutors } from "../../../core/recipes.ts";
import type { TutorRecipe } from "../../../core/tutoring/recipe.ts";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { formatTime } from "../../shared/display/format.ts";
import { Problem } from "../../shared/display/problem.tsx";
import { numberIn } from "../../shared/form/number-field.ts";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { including, useLinkedId } from "../../shared/linked.ts";
import { routes } from "../../shared/routes.ts";
import { useIsLead } from "../../shared/session.ts";
import { updateUrl, useUrlChoice } from "../../shared/url-state.ts";
import { NO_PLACEMENT, PlacementFields } from "../cluster/placement-fields.tsx";
import { useEndpoints } from "../endpoints/endpoint-fields.tsx";
import { FormPage } from "../launch/form-page.tsx";
import { RecipeRadios, SeedInput } from "../launch/training-fields.tsx";
import { EndpointChoices, endpointInput } from "./endpoint-choices.tsx";
import { CHOICES, type LaunchValues } from "./launch-values.ts";
import { TRAIN_TUTORS } from "./training.ts";

const ADAPTERS = graphql(`
  query RewardAdapters($experimentId: ID) {
    adapters(first: 1000, filter: { experimentId: $experimentId, kind: [POOLED, STUDENT] }) {
      nodes { id name baseModel }
    }
  }
`);

const INITIAL_VALUES: LaunchValues = {
  name: "",
  recipe: "tutor-compact",
  adapterId: "",
  endpoint: "",
  judge: "",
  spendingCap: "",
  seed: "",
  placement: NO_PLACEMENT,
};

function NewTrainingForm({ choices }: { choices: ResultOf<typeof CHOICES> }): ReactNode {
  const router = useRouter();
  const [train, { data: launched }] = useMutation(TRAIN_TUTORS, {
    onCompleted: ({ trainTutors: { id } }) => router.push(routes.tutorTraining(id)),
  });
  const form = useForm({ initialValues: INITIAL_VALUES });
  const experiments = including(choices.experiments.nodes, choices.linked);
  const ids = experiments.map(({ id }) => id);
  const experimentId = useUrlChoice("experiment", ids) ?? ids.at(0);
  const adapters = useQuery(ADAPTERS, { variables: { experimentId }, skip: !experimentId }).data?.adapters.nodes ?? [];
  const endpoints = useEndpoints().endpoints?.filter(({ studentModel }) => !studentModel);
  const recipes = choices.recipes.nodes.filter(({ family }) => trainsTutors(family));
  const recipe = recipes.find(({ name }) => name === form.values.recipe) ?? recipes[0];
  const settings = recipe.settings as TutorRecipe;
  const usesGpus = recipe.family === "LANGUAGE_MODEL_TUTOR" || adapters.some(({ baseModel }) => baseModel);

  async function launch(values: LaunchValues): Promise<void> {
    if (!experimentId) return;
    const input = {
      experimentId,
      name: values.name.trim() || undefined,
      recipe: recipe.name,
      adapterId: values.adapterId || undefined,
      ...endpointInput(values, endpoints ?? [], settings),
      seed: numberIn(values.seed),
      placement: { ...values.placement, ...(!usesGpus && { gpus: undefined }) },
    };
    await train({ variables: { input } });
  }

  function chooseExperiment(experiment: string): void {
    updateUrl({ experiment });
    form.setFieldValue("adapterId", "");
  }

  const waitingFor = launched ? "Launched." : !experimentId && "Launch a chess experiment first.";
  return (
    <ServerForm form={form} submitLabel="Launch" waitingFor={waitingFor} onSubmit={launch}>
      <Section
        title="Reward"
        description="A frozen simulator reads the guidance and tries again. It may still be in training."
      >
        <NativeSelect
          label="Experiment"
          data={
            experiments.length > 0
              ? experiments.map(({ id, name, createdAt }) => ({
                  value: id,
                  label: `${name} (${formatTime(createdAt)})`,
                }))
              : ["There is none in chess yet"]
          }
          value={experimentId}
          onChange={(event) => chooseExperiment(event.currentTarget.value)}
        />
        <NativeSelect
          label="Simulator"
          description="With one student's adapter, the reward comes from that student's simulator alone."
          data={[
            { value: "", label: "The pooled simulator" },
            ...adapters.map(({ id, name }) => ({ value: id, label: `Adapter ${name}` })),
          ]}
          {...form.getInputProps("adapterId")}
        />
      </Section>
      <Section title="Tutor" description="Every condition gets the same start, settings and seed.">
        <Radio.Group label="Recipe" {...form.getInputProps("recipe")}>
          <Stack gap="xs" mt={6}>
            <RecipeRadios recipes={recipes} />
          </Stack>
        </Radio.Group>
        <PlacementFields
          value={form.values.placement}
          onChange={(placement) => form.setFieldValue("placement", placement)}
          usesGpus={usesGpus}
        />
        <SimpleGrid cols={{ base: 1, xs: 2 }}>
          <TextInput label="Name" placeholder="From the recipe and the seed" {...form.getInputProps("name")} />
          <SeedInput placeholder="The experiment's" {...form.getInputProps("seed")} />
        </SimpleGrid>
      </Section>
      {endpoints && <EndpointChoices form={form} endpoints={endpoints} recipe={settings} />}
    </ServerForm>
  );
}

export function NewTrainingPage(): ReactNode {
  const isLead = useIsLead();
  const { data, error } = useQuery(CHOICES, { variables: { experimentId: useLinkedId("experiment") }, skip: !isLead });
  return (
    <FormPage
      title="Train tutors"
      parent={{ label: "Tutors", href: routes.tutors }}
      description="Trains the tutor conditions by GRPO, checks them on held-out mistakes and drafts their blind study."
      action="train tutors"
    >
      <Problem message={error?.message} />
      {data ? <NewTrainingForm choices={data} /> : !error && <Skeleton h={240} data-loading />}
    </FormPage>
  );
}
