import { z } from "zod";
import { twoStageRecipeSchema } from "../../network/recipe.ts";

export const mathRecipeSchema = twoStageRecipeSchema.extend({
  pooledMaxRecords: z
    .int()
    .min(1)
    .max(1_000_000)
    .describe("Stage 1: the most answers to draw examples from, which bounds its memory. All still count as evidence"),
});
export type MathRecipe = z.infer<typeof mathRecipeSchema>;
