"use client";

import { useMutation } from "@apollo/client/react";
import { Badge, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { Link } from "../../shared/display/link.tsx";
import { ProvenanceBadge } from "../../shared/display/provenance.tsx";
import { Status } from "../../shared/display/status.tsx";
import { ConfirmButton } from "../../shared/form/confirm-button.tsx";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import { ServerForm } from "../../shared/form/server-form.tsx";
import { Detail } from "../../shared/layout/detail.tsx";
import { Page, Section } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { useIsLead } from "../../shared/session.ts";
import { WithEndpoints } from "../endpoints/endpoint-fields.tsx";
import { RewriteForm } from "../endpoints/rewrite-form.tsx";
import { UsageSection } from "../endpoints/usage.tsx";
import { ErasureNotice } from "../erasure/notice.tsx";
import { ExperimentList } from "../experiments/experiment-list.tsx";
import { JobActions } from "../jobs/job-actions.tsx";
import { JOB_STATE, phaseOf } from "../jobs/job-state.ts";
import { ArchiveButton, LabelsBar } from "../labels/labels-bar.tsx";
import { LaunchButton } from "../launch/launch-button.tsx";
import { LineageSection } from "../lineage/lineage-section.tsx";
import { StudentList } from "../students/student-list.tsx";
import { NewTracingButton, TracingList } from "../tracing/tracing-list.tsx";
import { contentOf } from "./content.ts";
import { DatasetExports, EXPORTS } from "./dataset-exports.tsx";
import { ImportFailure } from "./import-failure.tsx";
import { IMPORT, ImportReport } from "./import-report.tsx";
import { FetchState, VERSIONS, Versions } from "./versions.tsx";

const DATASET = graphql(
  `query Dataset($id: ID!) {
    dataset(id: $id) { id name status provenance ...Import ...Versions exports { ...Exports } importJob { ...JobState } }
  }`,
  [IMPORT, VERSIONS, EXPORTS, JOB_STATE],
);
const RENAME = graphql(
  "mutation RenameDataset($id: ID!, $name: String!) { renameDataset(id: $id, name: $name) { id } }",
);
const DELETE = graphql("mutation DeleteDataset($id: ID!) { deleteDataset(id: $id) }");

type Dataset = NonNullable<ResultOf<typeof DATASET>["dataset"]>;

function RenameForm({ dataset: { id, name }, close }: { dataset: Dataset; close: () => void }): ReactNode {
  const [rename] = useMutation(RENAME);
  const form = useForm({ initialValues: { id, name } });
  return (
    <ServerForm form={form} submitLabel="Save" onSubmit={(variables) => rename({ variables }).then(close)}>
      <TextInput
        label="Name"
        description="Viewers see it, so keep learners' names out."
        required
        data-autofocus
        {...form.getInputProps("name")}
      />
    </ServerForm>
  );
}

function DatasetActions({ dataset }: { dataset: Dataset }): ReactNode {
  const router = useRouter();
  const [remove] = useMutation(DELETE, {
    variables: { id: dataset.id },
    onCompleted: () => router.replace(routes.datasets),
  });
  if (!useIsLead()) return null;
  const isLog = dataset.kind === "ANSWER_LOG";
  return (
    <>
      <JobActions job={dataset.importJob} />
      {!isLog && dataset.status === "SUCCEEDED" && (
        <DialogButton label="Rewrite guidance" wide>
          {(close) => (
            <WithEndpoints>
              {(endpoints) => <RewriteForm dataset={dataset} endpoints={endpoints} close={close} />}
            </WithEndpoints>
          )}
        </DialogButton>
      )}
      <DialogButton label="Rename">{(close) => <RenameForm dataset={dataset} close={close} />}</DialogButton>
      <ArchiveButton id={dataset.id} />
      <ConfirmButton label="Delete" question={`Delete “${dataset.name}”?`} onConfirm={remove}>
        {isLog
          ? "This deletes its answers and source files for good. Its tracings must be deleted first."
          : "This deletes its students, records and source files for good. Its experiments must be deleted first."}
      </ConfirmButton>
      {!dataset.importJob.canRetry &&
        (isLog ? <NewTracingButton datasetId={dataset.id} /> : <LaunchButton datasetId={dataset.id} />)}
    </>
  );
}

export function DatasetPage(): ReactNode {
  return (
    <Detail query={DATASET}>
      {(dataset, source) => (
        <Page
          title={dataset.name}
          parent={{ label: "Datasets", href: routes.datasets }}
          badges={
            <>
              <Status of={dataset.importJob} />
              <Badge color="gray">{contentOf(dataset)}</Badge>
              {dataset.versions.length > 1 && <Badge color="gray">Version {dataset.version}</Badge>}
              <ProvenanceBadge provenance={dataset.provenance} />
            </>
          }
          description={
            <Link href={routes.job(dataset.importJob.id)}>{phaseOf(dataset.importJob) ?? "Import job"}</Link>
          }
          actions={<DatasetActions dataset={dataset} />}
        >
          <LabelsBar id={dataset.id} />
          <ErasureNotice datasetId={dataset.id} />
          <FetchState dataset={dataset} />
          <ImportFailure
            job={dataset.importJob}
            formPath={dataset.kind === "ANSWER_LOG" ? routes.newTracing : routes.newExperiment}
          />
          <ImportReport dataset={dataset} source={source} />
          <Versions dataset={dataset} />
          <UsageSection usage={dataset.importJob.usage} />
          <DatasetExports paths={dataset.exports} />
          {dataset.kind === "ANSWER_LOG" ? (
            <Section title="Knowledge tracing">
              <TracingList datasetId={dataset.id} />
            </Section>
          ) : (
            <Section
              title="Experiments"
              description="Figures are the first simulator's means over students, with 95% intervals."
            >
              <ExperimentList datasetId={dataset.id} />
            </Section>
          )}
          {dataset.pool && (
            <Section title="Students">
              <StudentList dataset={dataset} />
            </Section>
          )}
          <LineageSection id={dataset.id} />
        </Page>
      )}
    </Detail>
  );
}
