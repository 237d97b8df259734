import { Group, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { METRICS } from "../../../core/tracing/wording.ts";
import { countOf, formatCount, formatShare } from "../../shared/display/format.ts";
import { Link } from "../../shared/display/link.tsx";
import { Status } from "../../shared/display/status.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { useIsLead } from "../../shared/session.ts";
import { type Column, DataTable } from "../../shared/table/data-table.tsx";
import { QueryLink, type QuerySource } from "../../shared/table/query-link.tsx";
import { FiguresSection } from "../comparison/figures-section.tsx";
import { durationOf, type JobState, phaseOf } from "../jobs/job-state.ts";
import { DownloadButton } from "../serving/download-button.tsx";
import { ModelLabel } from "./model-legend.tsx";
import { jobsOf, type Tracing } from "./tracing.ts";

interface FoldsProps {
  tracing: Tracing;
  source: QuerySource;
}

type Run = Tracing["runs"][number];

function JobCell({ job }: { job: JobState }): ReactNode {
  return (
    <div>
      <Group gap="xs" wrap="nowrap" style={{ whiteSpace: "nowrap" }}>
        <Link href={routes.job(job.id)}>{job.name}</Link>
        <Text size="xs" c="dimmed">
          {durationOf(job)}
        </Text>
      </Group>
      <Status of={job} />
      <Text size="xs" c="dimmed" w={170} h="1lh" truncate title={phaseOf(job) ?? undefined}>
        {phaseOf(job)}
      </Text>
    </div>
  );
}

export function FoldJobs({ tracing, source }: FoldsProps): ReactNode {
  const { dataset, runs } = tracing;
  const jobs = jobsOf(tracing).filter(({ status }) => status !== "SKIPPED");
  const succeeded = jobs.filter(({ status }) => status === "SUCCEEDED").length;
  const skipped = runs.flatMap(({ status, folds }) => (status === "SKIPPED" ? [folds[0].job.phase] : []));
  return (
    <Section
      title="Jobs"
      description={[`${succeeded} of ${countOf(jobs.length, "job")} succeeded.`, ...skipped].join(" ")}
      actions={<QueryLink label="the jobs" source={source} />}
    >
      <JobCell job={dataset.importJob} />
      <DataTable
        label="Jobs by model and fold"
        rows={runs}
        rowKey={({ id }) => id}
        columns={[
          { header: "Model", cell: ({ name }) => <ModelLabel model={name} /> },
          ...runs[0].folds.map(({ number }, index) => ({
            header: `Fold ${number}`,
            cell: ({ folds }: Run) => <JobCell job={folds[index].job} />,
          })),
        ]}
      />
    </Section>
  );
}

export function FoldModels({ tracing: { runs, provenance }, source }: FoldsProps): ReactNode {
  const rows = runs.flatMap(({ name, folds }) =>
    folds.flatMap(({ result, ...fold }) => (result ? [{ ...fold, ...result, name }] : [])),
  );
  type Row = (typeof rows)[number];
  const download: Column<Row> = {
    header: "Model file",
    numeric: true,
    cell: ({ onnxPath }) => onnxPath && <DownloadButton label="Download ONNX" path={onnxPath} />,
  };
  return (
    <FiguresSection
      title="Trained models"
      description="One for each fold, trained without that fold's students and scored on them."
      provenance={provenance}
      source={source}
    >
      <DataTable
        label="Trained models"
        rows={rows}
        rowKey={({ id }) => id}
        columns={[
          { header: "Model", cell: ({ name }) => <ModelLabel model={name} /> },
          { header: "Fold", numeric: true, cell: ({ number }) => number },
          ...METRICS.map(({ key, name }) => ({
            header: name,
            numeric: true,
            cell: (row: Row) => formatShare(row[key]),
          })),
          { header: "Epoch kept", numeric: true, cell: ({ epoch }) => epoch || null },
          { header: "Parameters", numeric: true, cell: ({ parameters }) => formatCount(parameters) },
          ...(useIsLead() ? [download] : []),
        ]}
      />
    </FiguresSection>
  );
}
