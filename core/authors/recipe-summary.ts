import type { Domain } from "../records.ts";
import type { LoraRecipe } from "./lora-recipe.ts";

/** How many records the paper trains on, in stages 1 and 2. A config does not say how large its data is. */
const PAPER_RECORDS: Record<Domain, [number, number]> = {
  chess: [100_000, 1000],
  l2: [7800, 73],
  math: [23_400, 153],
};

const inEnglish = (count: number): string => count.toLocaleString("en");

/** What the recipe trains, and whether its warmup would outlast the run. `domain` is null for a tutor's recipe. */
export function summarizeRecipe(recipe: LoraRecipe, domain: Domain | null): string {
  const { stage, loraRank, baseModel, effectiveBatch, epochs, optimizerWarmupSteps: warmup } = recipe;
  const summary = `Imported. Stage ${stage} of a rank-${loraRank} LoRA adapter on ${baseModel}.`;
  if (domain === null) return summary;
  const records = PAPER_RECORDS[domain][stage - 1];
  const steps = Math.ceil(Math.ceil(records / effectiveBatch) * epochs);
  const length = `On the paper's ${inEnglish(records)} records it runs for ${inEnglish(steps)} steps`;
  if (warmup < steps) return `${summary} ${length}.`;
  const peak = Math.round((100 * steps) / warmup);
  const outcome =
    warmup === steps ? "takes the whole run" : `outlasts the run, and the rate never passes ${peak}% of its peak`;
  return `${summary} ${length}, so its warmup of ${inEnglish(warmup)} steps ${outcome}.`;
}
