import type { GuidedRecord } from "../../records.ts";
import { type MathProblem, offeredIn } from "./problem.ts";
import { optionsNamed } from "./replies.ts";

/** The right option's letter or text stands in the guidance, whatever is said of it. */
export function statesAnswer(record: GuidedRecord<MathProblem>, guidance: string): boolean {
  const { correction } = record;
  const right = offeredIn(record).find(({ letter }) => letter === correction) ?? { letter: "", text: correction };
  return optionsNamed(guidance, [right]).length > 0;
}
