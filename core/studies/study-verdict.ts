import { listed } from "../collections.ts";
import type { ConditionContrast } from "./condition-effects.ts";

function asLead({ condition, baseline, difference }: ConditionContrast): string {
  const [ahead, behind] = difference.mean > 0 ? [condition, baseline] : [baseline, condition];
  return `${ahead} is ahead of ${behind} (by ${Math.abs(difference.mean).toFixed(2)})`;
}

function sentenceOn(scale: string, contrasts: ConditionContrast[]): string {
  const clear = contrasts.filter(({ significant }) => significant);
  if (clear.length === 0) return `On ${scale}, no difference can be told from noise.`;
  const rest = clear.length < contrasts.length ? "; no other difference can be told from noise" : "";
  return `On ${scale}, ${listed(clear.map(asLead))}${rest}.`;
}

/** Says in plain words which differences between conditions can be told from noise. */
export function studyVerdict(scales: { scale: { name: string }; contrasts: ConditionContrast[] }[]): string {
  const isTested = scales.some(({ contrasts }) => contrasts.some(({ pValue }) => pValue !== null));
  if (!isTested) return "There are too few raters or positions to test any difference.";
  return scales.map(({ scale, contrasts }) => sentenceOn(scale.name, contrasts)).join(" ");
}
