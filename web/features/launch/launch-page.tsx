"use client";

import { useMutation, useQuery } from "@apollo/client/react";
import {
  Box,
  NativeSelect,
  NumberInput,
  Radio,
  SegmentedControl,
  SimpleGrid,
  Stack,
  Textarea,
  TextInput,
} from "@mantine/core";
import { useForm } from "@mantine/form";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { graphql } from "../../shared/api/graphql.ts";
import { formatTime } from "../../shared/display/format.ts";
import { Problem } from "../../shared/display/problem.tsx";
import { numberIn } from "../../shared/form/number-field.ts";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { Page, Section } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { useIsLead } from "../../shared/session.ts";
import { updateUrl, useUrlChoice } from "../../shared/url-state.ts";
import { FileDrop } from "./file-drop.tsx";
import { IMPORT_DATASET, importInput, type LaunchValues } from "./launch-values.ts";
import { SplitFields } from "./split-fields.tsx";
import { type Upload, useUploads } from "./use-uploads.ts";

const CHOICES = graphql(`
  query LaunchChoices {
    datasets(first: 1000, filter: { status: [SUCCEEDED, RUNNING, QUEUED] }, sort: { by: CREATED_AT, direction: DESC }) {
      nodes { id name createdAt }
    }
    recipes(first: 1000, filter: { domain: CHESS, family: COMPACT }) { nodes { id name description } }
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
  name: "",
  question: "",
  recipe: "compact",
  seed: 42,
};

function uploadsAwaited(uploads: Upload[]): string | undefined {
  if (uploads.length === 0) return "Add a file to begin.";
  if (uploads.some(({ problem }) => problem)) return "Remove the file that failed.";
  return uploads.every(({ id }) => id) ? undefined : "Uploading…";
}

function LaunchForm(): ReactNode {
  const router = useRouter();
  const { data, error } = useQuery(CHOICES);
  const [importDataset] = useMutation(IMPORT_DATASET);
  const [launchExperiment, { data: launched }] = useMutation(LAUNCH, {
    onCompleted: ({ launchExperiment: { id } }) => router.push(routes.experiment(id)),
  });
  const form = useForm({ initialValues: INITIAL_VALUES });
  const uploads = useUploads();
  const datasets = data?.datasets.nodes ?? [];
  const source = useUrlChoice("source", ["dataset"]) ?? "files";
  const chosenDataset = useUrlChoice(
    "dataset",
    datasets.map(({ id }) => id),
  );

  async function importFiles(values: LaunchValues): Promise<string | undefined> {
    const input = importInput(
      values,
      uploads.all.flatMap(({ id }) => id ?? []),
    );
    const imported = await importDataset({
      variables: { input },
      refetchQueries: [CHOICES],
      awaitRefetchQueries: true,
    });
    return imported.data?.importDataset.id;
  }

  async function launch(values: LaunchValues): Promise<void> {
    const datasetId = source === "files" ? await importFiles(values) : chosenDataset;
    if (!datasetId) return;
    const { name, question, recipe, seed } = values;
    const input = { datasetId, name: name.trim() || undefined, question, recipe, seed: numberIn(seed) };
    await launchExperiment({ variables: { input } }).catch((refusal) => {
      // A second try must not import the files again.
      updateUrl({ source: "dataset", dataset: datasetId });
      throw refusal;
    });
  }

  const waitingFor = source === "files" ? uploadsAwaited(uploads.all) : !chosenDataset && "Choose a dataset.";
  return (
    <ServerForm form={form} submitLabel="Launch" waitingFor={launched ? "Launched." : waitingFor} onSubmit={launch}>
      <Problem message={error?.message} />
      <Section
        title="Games"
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
          <FileDrop
            uploads={uploads}
            holding="game"
            formats="PGN from Lichess, chess.com or ChessBase, or Lichess JSON, plain or compressed"
          />
        ) : (
          <NativeSelect
            label="Dataset"
            data={[
              { value: "", label: datasets.length > 0 ? "Choose…" : "None has been imported yet" },
              ...datasets.map(({ id, name, createdAt }) => ({
                value: id,
                label: `${name} (${formatTime(createdAt)})`,
              })),
            ]}
            value={chosenDataset ?? ""}
            onChange={(event) => updateUrl({ dataset: event.currentTarget.value })}
          />
        )}
      </Section>
      {source === "files" && <SplitFields form={form} />}
      <Section title="Training">
        <Radio.Group label="Recipe" {...form.getInputProps("recipe")}>
          <Stack gap="xs" mt={6}>
            {data?.recipes.nodes.map(({ name, description }) => (
              <Radio key={name} value={name} label={name} description={description} />
            ))}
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
      <Section title="Description" description="Optional. Viewers see it, so keep learners' names out.">
        <TextInput label="Name" {...form.getInputProps("name")} />
        <Textarea
          label="Question"
          placeholder="What should this experiment find out?"
          rows={2}
          {...form.getInputProps("question")}
        />
      </Section>
    </ServerForm>
  );
}

export function LaunchPage(): ReactNode {
  const isLead = useIsLead();
  return (
    <Box maw={760} mx="auto">
      <Page
        title="New experiment"
        parent={{ label: "Experiments", href: routes.experiments }}
        description={
          isLead
            ? "Trains a pooled simulator and then one for each student, and compares them with baselines on games that none has seen."
            : "Only leads can launch experiments."
        }
      >
        {isLead && <LaunchForm />}
      </Page>
    </Box>
  );
}
