import { Badge } from "@mantine/core";
import type { ReactNode } from "react";
import { type Enum, graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { formatCount, formatDuration, formatEnum } from "../../shared/display/format.ts";
import { Link } from "../../shared/display/link.tsx";
import { routes } from "../../shared/routes.ts";
import { Described } from "../../shared/table/columns.tsx";
import type { Column } from "../../shared/table/data-table.tsx";
import { enumFilter } from "../../shared/table/list-state.ts";

/** All that changes as a script runs, apart from its params and tags. */
export const RUN_STATE = graphql(`
  fragment TrackedRunState on TrackedRun {
    id name experimentName status reportedStatus startedAt finishedAt heardAt metrics { name step value }
  }
`);
export type RunState = ResultOf<typeof RUN_STATE>;

export const POLL_INTERVAL_MS = 2000;
const METRICS_IN_A_ROW = 3;

const COLORS: Record<Enum<"TrackedRunStatus">, string> = {
  SCHEDULED: "gray",
  RUNNING: "indigo",
  SILENT: "yellow",
  FINISHED: "teal",
  FAILED: "red",
  KILLED: "yellow",
};

export const STATUS_FILTER = enumFilter("status", Object.keys(COLORS) as Enum<"TrackedRunStatus">[]);

export function RunStatus({ run: { status } }: { run: RunState }): ReactNode {
  return <Badge color={COLORS[status]}>{formatEnum(status)}</Badge>;
}

export function durationOf({ status, startedAt, finishedAt, heardAt }: RunState): string {
  const end = status === "RUNNING" ? Date.now() : Date.parse(finishedAt ?? heardAt);
  return formatDuration(end - Date.parse(startedAt));
}

export function formatValue(value: unknown): string {
  const number = Number(value);
  return Number.isInteger(number) ? formatCount(number) : String(Number(number.toPrecision(4)));
}

/** Losses first, as a trainer also logs its epoch, speed and the like. */
export function byInterest({ metrics }: RunState): RunState["metrics"] {
  return metrics.toSorted((one, other) => Number(/loss/i.test(other.name)) - Number(/loss/i.test(one.name)));
}

export const RUN_COLUMNS: Column<RunState, never>[] = [
  {
    header: "Run",
    cell: ({ id, name, experimentName }) => (
      <Described description={experimentName}>
        <Link href={routes.trackedRun(id)}>{name}</Link>
      </Described>
    ),
  },
  { header: "Status", cell: (run) => <RunStatus run={run} /> },
  {
    header: "Latest values",
    cell: (run) =>
      byInterest(run)
        .slice(0, METRICS_IN_A_ROW)
        .map(({ name, value }) => `${name} ${formatValue(value)}`)
        .join(" · "),
  },
  { header: "Duration", numeric: true, cell: durationOf },
];
