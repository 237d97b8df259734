import { graphql, type ResultOf } from "../../shared/api/graphql.ts";
import { ESTIMATE } from "../../shared/display/estimate.tsx";
import { formatDifference, formatEnum } from "../../shared/display/format.ts";

export const CONTRAST = graphql(
  `fragment PairedDifference on Contrast {
    metric system baseline pValue adjustedPValue significant
    difference { ...Interval }
    perStudent { difference student { id pseudonym } }
  }`,
  [ESTIMATE],
);

interface Scale {
  name: string;
  format: (difference: number) => string;
  lowerIsBetter?: boolean;
}

/** Between two simulators on a metric, or between two tutor conditions on a rubric's `scale`. */
export interface Contrast extends Omit<ResultOf<typeof CONTRAST>, "metric" | "pValue" | "adjustedPValue"> {
  metric: string;
  pValue: number | null;
  adjustedPValue: number | null;
  scale?: Scale;
  onlySystemHad?: string[] | null;
  onlyBaselineHad?: string[] | null;
}

export function scaleOf({ scale, metric }: Contrast): Scale {
  return scale ?? { name: formatEnum(metric), format: formatDifference };
}

export function nameOf({ system, baseline }: Contrast): string {
  return `${system} − ${baseline}`;
}

/** Says where two simulators were not compared on equal terms. Empty if they were. */
export function unequalInputs({ system, baseline, onlySystemHad, onlyBaselineHad }: Contrast): string {
  if (onlySystemHad === null || onlyBaselineHad === null) return "It is not known whether both had the same inputs.";
  const advantage = (name: string, inputs: string[] = []): string[] =>
    inputs.length > 0 ? [`Only ${name} had: ${inputs.join(", ")}.`] : [];
  return [...advantage(system, onlySystemHad), ...advantage(baseline, onlyBaselineHad)].join(" ");
}
