/** A scale of 0 or 1 is reported as a percentage, as in the paper, and its differences in percentage points. */

import type { ShownContrast } from "../comparison/contrast-wording.ts";
import { countOf, formatDecimal, withSign } from "../format.ts";
import type { ConditionContrast } from "./condition-effects.ts";
import type { Scale } from "./rubric.ts";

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

export const AGREEMENT_KEY =
  "Krippendorff's alpha over items with two raters or more. 1 is full agreement, and 0 is what chance would give.";
export const GAP_KEY = "With 95% intervals. A dot is filled if it can be told from noise. pp are percentage points.";
export const RATING_TEST_METHOD =
  "Paired by position and by rater, two-sided, with Holm's correction within each scale. The intervals are not corrected.";

export function describeRatings(results: { ratings: number; raters: unknown[]; positions: number }): string {
  const { ratings, raters, positions } = results;
  const size = `${countOf(ratings, "rating")} by ${countOf(raters.length, "rater")} on ${countOf(positions, "position")}`;
  return `${size}. Means of n ratings, with 95% intervals that treat both positions and raters as clusters.`;
}

export function ratingContrasts(scales: { scale: Scale; contrasts: ConditionContrast[] }[]): ShownContrast[] {
  return scales.flatMap(({ scale, contrasts }) =>
    contrasts.map(({ condition, ...contrast }) => ({
      ...contrast,
      system: condition,
      metric: scale.key,
      scale: { name: scale.name, format: (gap: number) => formatSignedGap(scale, gap) },
    })),
  );
}
