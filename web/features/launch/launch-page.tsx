"use client";

import { useMutation, useQuery } from "@apollo/client/react";
import { NativeSelect, SegmentedControl, Textarea, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { trainsTutors } from "../../../core/recipes.ts";
import { graphql } from "../../shared/api/graphql.ts";
import { formatTime } from "../../shared/display/format.ts";
import { Problem } from "../../shared/display/problem.tsx";
import { DOMAINS } from "../../shared/domains.ts";
import { reportFailure } from "../../shared/form/action-button.tsx";
import { numberIn } from "../../shared/form/number-field.ts";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { including, useLinkedId } from "../../shared/linked.ts";
import { routes } from "../../shared/routes.ts";
import { useUploads } from "../../shared/upload/use-uploads.ts";
import { updateUrl, useUrlChoice } from "../../shared/url-state.ts";
import { NO_PLACEMENT } from "../cluster/placement-fields.tsx";
import { TRAIN_TUTORS } from "../tutoring/training.ts";
import { FileFields } from "./file-fields.tsx";
import { FormPage } from "./form-page.tsx";
import { IMPORT_DATASET, importInput, type LaunchValues } from "./launch-values.ts";
import { SplitFields } from "./split-fields.tsx";
import { recipeOf, TrainingFields } from "./training-fields.tsx";
import { useInspection } from "./use-inspection.ts";

const CHOICES = graphql(`
  query LaunchChoices($datasetId: ID!) {
    linked: dataset(id: $datasetId) { id name domain createdAt }
    datasets(first: 1000, filter: { kind: RECORDS, status: [SUCCEEDED, RUNNING, QUEUED] }, sort: { by: CREATED_AT, direction: DESC }) {
      nodes { id name domain createdAt }
    }
    recipes(first: 1000) { nodes { id name domain family description } }
  }
`);

const LAUNCH = graphql(`
  mutation LaunchExperiment($input: LaunchExperimentInput!) { launchExperiment(input: $input) { id } }
`);

const SOURCES = [
  { value: "files", label: "New files" },
  { value: "dataset", label: "Existing dataset" },
];

const INITIAL_VALUES: LaunchValues = {
  chooseBy: "count",
  studentCount: "",
  studentNames: "",
  trainRecords: "",
  testRecords: "",
  synthetic: false,
  allowLeakage: false,
  name: "",
  question: "",
  recipe: "compact",
  priorIds: [],
  tutors: false,
  protocol: "",
  seed: 42,
  placement: NO_PLACEMENT,
};

function LaunchForm(): ReactNode {
  const router = useRouter();
  const { data, error } = useQuery(CHOICES, { variables: { datasetId: useLinkedId("dataset") } });
  const [importDataset] = useMutation(IMPORT_DATASET);
  const [launchExperiment, { data: launched }] = useMutation(LAUNCH);
  const [trainTutors] = useMutation(TRAIN_TUTORS);
  const form = useForm({ initialValues: INITIAL_VALUES });
  const uploads = useUploads();
  const inspection = useInspection(uploads);
  const datasets = including(data?.datasets.nodes ?? [], data?.linked);
  const source = useUrlChoice("source", ["dataset"]) ?? "files";
  const chosenDataset = useUrlChoice(
    "dataset",
    datasets.map(({ id }) => id),
  );
  const { found } = inspection;
  const domain = source === "files" ? found?.domain : datasets.find(({ id }) => id === chosenDataset)?.domain;
  const recipes =
    data?.recipes.nodes.filter((recipe) => recipe.domain === domain && !trainsTutors(recipe.family)) ?? [];

  async function importFiles(values: LaunchValues): Promise<string | undefined> {
    const imported = await importDataset({
      variables: { input: importInput(values, inspection) },
      refetchQueries: [CHOICES],
      awaitRefetchQueries: true,
    });
    return imported.data?.importDataset.id;
  }

  async function launch(values: LaunchValues): Promise<void> {
    const datasetId = source === "files" ? await importFiles(values) : chosenDataset;
    if (!datasetId) return;
    const recipe = recipeOf(values, recipes);
    const input = {
      datasetId,
      name: values.name.trim() || undefined,
      question: values.question,
      ...(recipe ? { recipe: recipe.name } : { train: false }),
      placement: { ...values.placement, ...(recipe?.family !== "LANGUAGE_MODEL" && { gpus: undefined }) },
      priorIds: domain === "CHESS" ? values.priorIds : [],
      protocol: values.protocol || undefined,
      seed: numberIn(values.seed),
    };
    const answer = await launchExperiment({ variables: { input } }).catch((refusal) => {
      // A second try must not import the files again.
      updateUrl({ source: "dataset", dataset: datasetId });
      throw refusal;
    });
    const experimentId = answer.data?.launchExperiment.id;
    if (!experimentId) return;
    if (values.tutors && recipe && domain === "CHESS") {
      // The experiment is running whatever comes of this, and its Tutors tab offers a second try.
      await trainTutors({ variables: { input: { experimentId, placement: input.placement } } }).catch(reportFailure);
    }
    router.push(routes.experiment(experimentId));
  }

  const waitingFor = source === "files" ? inspection.waitingFor : !chosenDataset && "Choose a dataset.";
  return (
    <ServerForm form={form} submitLabel="Launch" waitingFor={launched ? "Launched." : waitingFor} onSubmit={launch}>
      <Problem message={error?.message} />
      <Section
        title="Records"
        actions={
          <SegmentedControl
            size="xs"
            aria-label="Source"
            data={SOURCES}
            value={source}
            onChange={(value) => updateUrl({ source: value })}
          />
        }
      >
        {source === "files" ? (
          <FileFields form={form} uploads={uploads} inspection={inspection} />
        ) : (
          <NativeSelect
            label="Dataset"
            data={[
              { value: "", label: datasets.length > 0 ? "Choose…" : "None has been imported yet" },
              ...datasets.map((dataset) => ({
                value: dataset.id,
                label: `${dataset.name} (${DOMAINS[dataset.domain].name}, ${formatTime(dataset.createdAt)})`,
              })),
            ]}
            value={chosenDataset ?? ""}
            onChange={(event) => updateUrl({ dataset: event.currentTarget.value })}
          />
        )}
      </Section>
      <Section title="Description" description="Optional. Viewers see it, so keep learners' names out.">
        <TextInput label="Name" {...form.getInputProps("name")} />
        <Textarea
          label="Question"
          placeholder="What should this experiment find out?"
          rows={2}
          {...form.getInputProps("question")}
        />
      </Section>
      {source === "files" && found && (
        <SplitFields form={form} domain={found.domain} isAuthorsLayout={found.isAuthorsLayout} />
      )}
      {domain && <TrainingFields form={form} domain={domain} recipes={recipes} />}
    </ServerForm>
  );
}

export function LaunchPage(): ReactNode {
  return (
    <FormPage
      title="New experiment"
      parent={{ label: "Experiments", href: routes.experiments }}
      description="Compares simulators of individual students with baselines, on records that none of them has seen."
      action="launch experiments"
    >
      <LaunchForm />
    </FormPage>
  );
}
