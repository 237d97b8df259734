import { Badge } from "@mantine/core";
import type { ReactNode } from "react";
import type { Enum } from "../../shared/api/graphql.ts";
import { formatEnum } from "../../shared/display/format.ts";
import { enumFilter } from "../../shared/table/list-state.ts";

type StudyState = Enum<"StudyState">;

const COLORS: Record<StudyState, string> = { DRAFT: "gray", OPEN: "teal", PAUSED: "yellow", CLOSED: "indigo" };

export const STATE_FILTER = enumFilter("state", Object.keys(COLORS) as StudyState[]);

export function StateBadge({ state }: { state: StudyState }): ReactNode {
  return <Badge color={COLORS[state]}>{formatEnum(state)}</Badge>;
}
