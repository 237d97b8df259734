import { Badge } from "@mantine/core";
import type { ReactNode } from "react";
import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { Facts } from "../../shared/display/facts.tsx";
import { Link } from "../../shared/display/link.tsx";
import { Problem } from "../../shared/display/problem.tsx";
import { Section } from "../../shared/layout/page.tsx";
import { routes } from "../../shared/routes.ts";
import { type Column, DataTable } from "../../shared/table/data-table.tsx";

export const EXECUTOR_STATE = graphql(`
  fragment ExecutorState on Executor {
    name kind slots maxGpus maxTimeLimitMinutes isReachable problem runningJobs queuedJobs gpusInUse
    gpus { index name utilization usedMemoryMib totalMemoryMib job { id name } }
  }
`);
type ExecutorState = ResultOf<typeof EXECUTOR_STATE>;

const KINDS: Record<string, string> = { local: "The server's machine", slurm: "Slurm", ray: "Ray" };

const gibibytes = (mebibytes: number): string => (mebibytes / 1024).toFixed(1);

const GPU_COLUMNS: Column<ExecutorState["gpus"][number]>[] = [
  { header: "GPU", cell: ({ index, name }) => `${index}: ${name}` },
  { header: "Held by", cell: ({ job }) => job && <Link href={routes.job(job.id)}>{job.name}</Link> },
  {
    header: "Busy",
    numeric: true,
    cell: ({ utilization }) => (utilization === null ? null : `${Math.round(utilization * 100)}%`),
  },
  {
    header: "Memory",
    numeric: true,
    cell: ({ usedMemoryMib: used, totalMemoryMib: total }) =>
      used === null || total === null ? null : `${gibibytes(used)} of ${gibibytes(total)} GiB`,
  },
];

export function ExecutorCard({ executor }: { executor: ExecutorState }): ReactNode {
  const { name, kind, slots, maxGpus, maxTimeLimitMinutes, isReachable, problem, gpus } = executor;
  return (
    <Section title={name} description={KINDS[kind]} badges={!isReachable && <Badge color="red">Unreachable</Badge>}>
      <Problem message={problem ?? undefined} />
      <Facts
        facts={{
          Running: `${executor.runningJobs} of ${slots}`,
          Queued: executor.queuedJobs,
          "GPUs in use": maxGpus > 0 ? executor.gpusInUse : null,
          "GPUs per job": maxGpus > 0 ? `Up to ${maxGpus}` : "None",
          "Longest job": maxTimeLimitMinutes && `${maxTimeLimitMinutes} min`,
        }}
      />
      {gpus.length > 0 && (
        <DataTable label={`GPUs of ${name}`} columns={GPU_COLUMNS} rows={gpus} rowKey={({ index }) => String(index)} />
      )}
    </Section>
  );
}
