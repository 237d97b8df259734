import { Group, Paper, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { countOf } from "../../shared/display/format.ts";
import { Link } from "../../shared/display/link.tsx";
import { Status } from "../../shared/display/status.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { QueryLink, type QuerySource } from "../../shared/table/query-link.tsx";
import { type Cell, directEdges, layOut } from "./graph-layout.ts";
import classes from "./job-graph.module.css";
import { durationOf, type JobState, phaseOf } from "./job-state.ts";

type GraphJob = JobState & { dependencies: { id: string }[] };

/** Runs between the cards' centres, in a space where every cell is one unit square. The cards cover its ends. */
function edgePath(from: Cell, to: Cell): string {
  return `M${from.column + 0.5} ${from.row + 0.5}H${to.column}V${to.row + 0.5}h0.5`;
}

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

function JobGraph({ jobs }: { jobs: GraphJob[] }): ReactNode {
  const cells = layOut(jobs);
  const placed = jobs.flatMap((job) => {
    const cell = cells.get(job.id);
    return cell ? [{ job, cell }] : [];
  });
  const columns = Math.max(...placed.map(({ cell }) => cell.column)) + 1;
  const rows = Math.max(...placed.map(({ cell }) => cell.row)) + 1;
  const edges = directEdges(jobs).flatMap((edge) => {
    const [from, to] = [cells.get(edge.from), cells.get(edge.to)];
    return from && to ? [edgePath(from, to)] : [];
  });
  return (
    <div className={classes.graph}>
      <svg viewBox={`0 0 ${columns} ${rows}`} preserveAspectRatio="none" aria-hidden>
        <path d={edges.join("")} />
      </svg>
      <ol>
        {placed.map(({ job, cell }) => (
          <li key={job.id} style={{ gridColumn: cell.column + 1, gridRow: cell.row + 1 }}>
            <JobCard job={job} />
          </li>
        ))}
      </ol>
    </div>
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
      <JobGraph jobs={jobs} />
    </Section>
  );
}
