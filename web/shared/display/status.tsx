import { Badge, Group, Progress } from "@mantine/core";
import type { ReactNode } from "react";
import type { Enum } from "../api/graphql.ts";
import { enumFilter } from "../table/list-state.ts";
import { formatEnum } from "./format.ts";

type JobStatus = Enum<"JobStatus">;

const COLORS: Record<JobStatus, string> = {
  QUEUED: "gray",
  RUNNING: "indigo",
  SUCCEEDED: "teal",
  FAILED: "red",
  CANCELLED: "yellow",
  BLOCKED: "yellow",
  SKIPPED: "gray",
};

export const STATUS_FILTER = enumFilter("status", Object.keys(COLORS) as JobStatus[]);

export function isUnfinished(status: JobStatus): boolean {
  return status === "QUEUED" || status === "RUNNING";
}

/** With a `progress`, running work gets a bar. */
export function Status({ of }: { of: { name: string; status: JobStatus; progress?: number } }): ReactNode {
  const { name, status, progress } = of;
  return (
    <Group gap="xs" wrap="nowrap">
      <Badge color={COLORS[status]}>{formatEnum(status)}</Badge>
      {status === "RUNNING" && progress !== undefined && (
        <Progress
          value={Math.round(progress * 100)}
          size="sm"
          w={80}
          transitionDuration={400}
          aria-label={`Progress of ${name}`}
        />
      )}
    </Group>
  );
}
