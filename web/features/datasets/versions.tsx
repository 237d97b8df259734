import { Group, Paper, Progress, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { formatCount, formatTime } from "../../shared/display/format.ts";
import { Link } from "../../shared/display/link.tsx";
import { Status } from "../../shared/display/status.tsx";
import { DOMAINS } from "../../shared/domains.ts";
import { DialogButton } from "../../shared/form/dialog-button.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { useIsLead } from "../../shared/session.ts";
import { DataTable } from "../../shared/table/data-table.tsx";
import { JobActions, JobFailure } from "../jobs/job-actions.tsx";
import { JOB_STATE, phaseOf } from "../jobs/job-state.ts";
import { AddFilesForm } from "./add-files-form.tsx";
import { FetchForm } from "./lichess-form.tsx";

export const VERSIONS = graphql(
  `fragment Versions on Dataset {
    id domain status version takesVersions lichessUsernames
    newerVersion { id }
    fetchJob { ...JobState }
    versions { id name version status studentCount createdAt report { read } }
  }`,
  [JOB_STATE],
);

type Props = { dataset: ResultOf<typeof VERSIONS> };

/** Draws a fetch from Lichess until it has succeeded. */
export function FetchState({ dataset: { fetchJob: job } }: Props): ReactNode {
  if (!job || job.status === "SUCCEEDED") return null;
  return (
    <Paper p="md">
      <Stack gap="xs">
        <Group gap="xs">
          <Link href={routes.job(job.id)}>Fetching games from Lichess</Link>
          <Status of={job} />
          <Text size="sm" c="dimmed" flex={1}>
            {phaseOf(job)}
          </Text>
          <JobActions job={job} />
        </Group>
        {job.status === "RUNNING" && <Progress value={100 * job.progress} aria-label="Fetched so far" />}
        <JobFailure job={job} />
      </Stack>
    </Paper>
  );
}

function Actions({ dataset: { id, domain, lichessUsernames } }: Props): ReactNode {
  return (
    <>
      {Boolean(lichessUsernames?.length) && (
        <DialogButton label="Fetch new games">{(close) => <FetchForm datasetId={id} close={close} />}</DialogButton>
      )}
      <DialogButton label="Add files">{(close) => <AddFilesForm id={id} domain={domain} close={close} />}</DialogButton>
    </>
  );
}

export function Versions({ dataset }: Props): ReactNode {
  const { domain, status, versions, newerVersion, fetchJob } = dataset;
  const canGrow = useIsLead() && status === "SUCCEEDED" && !newerVersion;
  if (!dataset.takesVersions) return null;
  const fetchedAt = fetchJob?.status === "SUCCEEDED" && versions.at(-1)?.id === dataset.id && fetchJob.finishedAt;
  return (
    <Section
      title="Versions"
      description="New records make a new version with the same students. What was trained on an older one is marked stale."
      actions={canGrow && <Actions dataset={dataset} />}
    >
      <DataTable
        label="Versions"
        rows={versions}
        rowKey={({ id }) => id}
        columns={[
          {
            header: "Version",
            cell: ({ id, version }) =>
              id === dataset.id ? (
                `Version ${version} (this one)`
              ) : (
                <Link href={routes.dataset(id)}>Version {version}</Link>
              ),
          },
          { header: "Import", cell: (version) => <Status of={version} /> },
          { header: "Students", numeric: true, cell: ({ studentCount }) => formatCount(studentCount) },
          {
            header: "Read",
            numeric: true,
            cell: ({ report }) => report && `${formatCount(report.read)} ${DOMAINS[domain].units}`,
          },
          { header: "Created", numeric: true, cell: ({ createdAt }) => formatTime(createdAt) },
        ]}
      />
      {fetchedAt && (
        <Text size="xs" c="dimmed">
          Lichess had no newer games on {formatTime(fetchedAt)}.
        </Text>
      )}
    </Section>
  );
}
