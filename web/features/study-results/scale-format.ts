/** A scale of 0 or 1 is reported as a percentage, as in the paper, and its differences in percentage points. */
import type { Scale } from "../../../core/studies/rubric.ts";
import { formatDecimal, withSign } from "../../shared/display/format.ts";

type Kind = Pick<Scale, "kind">;

export function formatScore({ kind }: Kind, score: number): string {
  return kind === "POINTS" ? formatDecimal(score, 2) : `${formatDecimal(100 * score, 1)}%`;
}

export function formatGap(scale: Kind, gap: number): string {
  return formatScore(scale, gap).replace("%", " pp");
}

export function formatSignedGap(scale: Kind, gap: number): string {
  return withSign((value) => formatGap(scale, value))(gap);
}
