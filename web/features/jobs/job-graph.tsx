import { Group, Paper, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { countOf } from "../../shared/display/format.ts";
import { Link } from "../../shared/display/link.tsx";
import { Status } from "../../shared/display/status.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { QueryLink, type QuerySource } from "../../shared/table/query-link.tsx";
import { GraphView } from "./graph-view.tsx";
import { durationOf, type JobState, phaseOf } from "./job-state.ts";

type GraphJob = JobState & { dependencies: { id: string }[] };

function JobCard({ job }: { job: GraphJob }): ReactNode {
  return (
    <Paper p="xs" h="100%">
      <Group justify="space-between" gap={4} wrap="nowrap" mb={6}>
        <Link href={routes.job(job.id)}>{job.name}</Link>
        <Text size="xs" c="dimmed" flex="none">
          {durationOf(job)}
        </Text>
      </Group>
      <Status of={job} />
      <Text size="xs" c="dimmed" mt={4} h="1lh" truncate title={phaseOf(job) ?? undefined}>
        {phaseOf(job)}
      </Text>
    </Paper>
  );
}

export function JobsSection({ jobs, source }: { jobs: GraphJob[]; source: QuerySource }): ReactNode {
  const succeeded = jobs.filter((job) => job.status === "SUCCEEDED").length;
  return (
    <Section
      title="Jobs"
      description={`${succeeded} of ${countOf(jobs.length, "job")} succeeded.`}
      actions={<QueryLink label="the jobs" source={source} />}
    >
      <GraphView nodes={jobs} card={(job) => <JobCard job={job} />} />
    </Section>
  );
}
