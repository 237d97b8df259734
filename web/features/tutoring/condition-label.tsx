import type { ReactNode } from "react";
import { GPT, NO_RL, STUDENTSIM } from "../../../core/tutoring/conditions.ts";
import { SeriesLabel, seriesColor } from "../../shared/plot/series.tsx";

const SERIES: Record<string, number> = { [STUDENTSIM]: 0, [GPT]: 1, [NO_RL]: 3 };

/** A condition has one colour in every training. */
export function conditionColor(condition: string): string {
  return seriesColor(SERIES[condition]);
}

export function ConditionLabel({ condition }: { condition: string }): ReactNode {
  return <SeriesLabel color={conditionColor(condition)}>{condition}</SeriesLabel>;
}
