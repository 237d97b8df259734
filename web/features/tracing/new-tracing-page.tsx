"use client";

import { useMutation, useQuery } from "@apollo/client/react";
import { Checkbox, NativeSelect, SegmentedControl, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { TRACING_MODEL_NAMES } from "../../../core/tracing/settings.ts";
import { graphql } from "../../shared/api/graphql.ts";
import { formatTime } from "../../shared/display/format.ts";
import { Problem } from "../../shared/display/problem.tsx";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { including, useLinkedId } from "../../shared/linked.ts";
import { routes } from "../../shared/routes.ts";
import { useUploads } from "../../shared/upload/use-uploads.ts";
import { updateUrl, useUrlChoice } from "../../shared/url-state.ts";
import { FormPage } from "../launch/form-page.tsx";
import { IMPORT_DATASET } from "../launch/launch-values.ts";
import { LogFields } from "../launch/log-fields.tsx";
import { useInspection } from "../launch/use-inspection.ts";
import { INITIAL_VALUES, ModelFields, settingsOf, type TracingValues } from "./model-fields.tsx";

const LOGS = graphql(`
  query AnswerLogs($datasetId: ID!) {
    linked: dataset(id: $datasetId) { id name createdAt }
    datasets(first: 1000, filter: { kind: ANSWER_LOG, status: [SUCCEEDED, RUNNING, QUEUED] }) { nodes { id name createdAt } }
  }
`);
const LAUNCH = graphql("mutation LaunchTracing($input: LaunchTracingInput!) { launchTracing(input: $input) { id } }");

const SOURCES = [
  { value: "files", label: "New files" },
  { value: "dataset", label: "Existing log" },
];

function TracingForm(): ReactNode {
  const router = useRouter();
  const { data, error } = useQuery(LOGS, { variables: { datasetId: useLinkedId("dataset") } });
  const [importDataset] = useMutation(IMPORT_DATASET, { refetchQueries: [LOGS], awaitRefetchQueries: true });
  const [launchTracing, { data: launched }] = useMutation(LAUNCH, {
    onCompleted: ({ launchTracing: { id } }) => router.push(routes.tracing(id)),
  });
  const form = useForm({ initialValues: INITIAL_VALUES });
  const uploads = useUploads();
  const inspection = useInspection(uploads, "ANSWER_LOG");
  const logs = including(data?.datasets.nodes ?? [], data?.linked);
  const source = useUrlChoice("source", ["dataset"]) ?? "files";
  const chosenLog = useUrlChoice(
    "dataset",
    logs.map(({ id }) => id),
  );

  async function launch(values: TracingValues): Promise<void> {
    const name = values.name.trim() || undefined;
    const files = { input: { ...inspection.request, name, synthetic: values.synthetic } };
    const datasetId =
      source === "files" ? (await importDataset({ variables: files })).data?.importDataset.id : chosenLog;
    if (!datasetId) return;
    const models = TRACING_MODEL_NAMES.filter((model) => values.models.includes(model));
    const input = { datasetId, name, models, settings: settingsOf(values), placement: values.placement };
    await launchTracing({ variables: { input } }).catch((refusal) => {
      // A second try must not import the files again.
      updateUrl({ source: "dataset", dataset: datasetId });
      throw refusal;
    });
  }

  const waitingFor =
    (source === "files" ? inspection.waitingFor : !chosenLog && "Choose an answer log.") ||
    (form.values.models.length === 0 && "Choose a model.");
  return (
    <ServerForm form={form} submitLabel="Launch" waitingFor={launched ? "Launched." : waitingFor} onSubmit={launch}>
      <Problem message={error?.message} />
      <Section
        title="Answer log"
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
          <>
            <LogFields uploads={uploads} inspection={inspection} />
            <Checkbox
              label="Synthetic"
              description="The answers were generated. Every figure on them will say so."
              {...form.getInputProps("synthetic", { type: "checkbox" })}
            />
          </>
        ) : (
          <NativeSelect
            label="Dataset"
            data={[
              { value: "", label: logs.length > 0 ? "Choose…" : "None has been imported yet" },
              ...logs.map(({ id, name, createdAt }) => ({ value: id, label: `${name} (${formatTime(createdAt)})` })),
            ]}
            value={chosenLog ?? ""}
            onChange={(event) => updateUrl({ dataset: event.currentTarget.value })}
          />
        )}
      </Section>
      <ModelFields form={form} />
      <Section title="Description" description="Optional. Viewers see it, so keep learners' names out.">
        <TextInput label="Name" {...form.getInputProps("name")} />
      </Section>
    </ServerForm>
  );
}

export function NewTracingPage(): ReactNode {
  return (
    <FormPage
      title="New tracing"
      parent={{ label: "Knowledge tracing", href: routes.tracings }}
      description="Cross-validates models that predict whether a student's next answer will be right."
      action="launch tracings"
    >
      <TracingForm />
    </FormPage>
  );
}
