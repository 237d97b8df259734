import { listed } from "../collections.ts";
import { SIGNIFICANCE_LEVEL } from "../statistics/holm.ts";
import type { Contrast } from "./contrasts.ts";

type Finding = Pick<Contrast, "system" | "baseline" | "difference" | "significant">;

function withMargin({ baseline, difference }: Finding): string {
  return `${baseline} (by ${Math.abs(difference.mean).toFixed(3)})`;
}

export function sentenceOn(metric: string, contrasts: Finding[]): string {
  const above = contrasts.filter(({ significant, difference }) => significant && difference.mean > 0);
  const below = contrasts.filter(({ significant, difference }) => significant && difference.mean < 0);
  const unclear = contrasts.filter(({ significant }) => !significant).map(({ baseline }) => baseline);
  const clauses = [
    above.length > 0 && `is ahead of ${listed(above.map(withMargin))}`,
    below.length > 0 && `is behind ${listed(below.map(withMargin))}`,
    unclear.length > 0 && `differs from ${listed(unclear)} by no more than noise could explain`,
  ].filter((clause) => clause !== false);
  return `On ${metric}, ${contrasts[0].system} ${clauses.join(", and ")}.`;
}

/** Says in plain words which differences can be told from noise. */
export function verdictOn(contrasts: Contrast[]): string {
  if (contrasts.length === 0) return "There is nothing to compare yet.";
  const students = Math.max(...contrasts.map(({ difference }) => difference.n));
  // With every student on the same side, p is still 2 / 2^n, and Holm multiplies that by the number of tests.
  const needed = Math.ceil(Math.log2((2 * contrasts.length) / SIGNIFICANCE_LEVEL));
  if (students < needed) {
    const cohort = students === 1 ? "one student" : `${students} students`;
    return `With ${cohort}, no difference can be told from noise, however large: these tests need at least ${needed}.`;
  }
  const metrics = [...new Set(contrasts.map(({ metric }) => metric))];
  return metrics
    .map((metric) =>
      sentenceOn(
        metric,
        contrasts.filter((each) => each.metric === metric),
      ),
    )
    .join(" ");
}
