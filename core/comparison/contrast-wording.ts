import { type Format, formatDifference, formatEnum } from "../format.ts";
import type { Estimate } from "../statistics/estimate.ts";

export const TEST_METHOD =
  "Two-sided paired permutation tests over students, with Holm's correction over this table. The intervals are not corrected.";

export const DIFFERENCE_KEY =
  "Faint dots are students. The large dot is their mean, with its 95% interval, filled if it can be told from noise.";

interface Scale {
  name: string;
  format: Format;
  lowerIsBetter?: boolean;
}

/** Between two simulators on a metric, or between two models or tutor conditions on some other `scale`. */
export interface ShownContrast {
  metric: string;
  system: string;
  baseline: string;
  difference: Estimate;
  pValue: number | null;
  adjustedPValue: number | null;
  significant: boolean;
  perStudent?: { difference: number; student?: { pseudonym: string } }[];
  scale?: Scale;
  onlySystemHad?: string[] | null;
  onlyBaselineHad?: string[] | null;
}

export function scaleOf({ scale, metric }: ShownContrast): Scale {
  return scale ?? { name: formatEnum(metric), format: formatDifference };
}

export function nameOf({ system, baseline }: ShownContrast): string {
  return `${system} − ${baseline}`;
}

/** Says where two simulators were not compared on equal terms. Empty if they were. */
export function unequalInputs({ system, baseline, onlySystemHad, onlyBaselineHad }: ShownContrast): string {
  if (onlySystemHad === null || onlyBaselineHad === null) return "It is not known whether both had the same inputs.";
  const advantage = (name: string, inputs: string[] = []): string[] =>
    inputs.length > 0 ? [`Only ${name} had: ${inputs.join(", ")}.`] : [];
  return [...advantage(system, onlySystemHad), ...advantage(baseline, onlyBaselineHad)].join(" ");
}

export function findingOf({ pValue, significant, difference }: ShownContrast): string {
  if (pValue === null) return "Too few to test";
  if (!significant) return "Could be noise";
  return difference.mean > 0 ? "Higher" : "Lower";
}
