import type { ShownContrast } from "../comparison/contrast-wording.ts";
import { formatDecimal, withSign } from "../format.ts";

export const METRICS = [
  { key: "auc", name: "AUC" },
  { key: "accuracy", name: "Accuracy" },
  { key: "loss", name: "Loss" },
] as const;

export const TRACING_TEST_METHOD =
  "Two-sided paired tests over students, with Holm's correction over this table. The intervals are not corrected, and do not cover training again with another seed. A lower loss is better.";

/** The paper's gains are in the third and fourth decimal. */
export const formatFine = (value: number): string => formatDecimal(value, 4);

export function tracingContrasts(contrasts: ShownContrast[]): ShownContrast[] {
  return METRICS.flatMap(({ key, name }) =>
    contrasts
      .filter(({ metric }) => metric === key)
      .map((each) => ({ ...each, scale: { name, format: withSign(formatFine), lowerIsBetter: key === "loss" } })),
  );
}
