import { z } from "zod";

export const compactRecipeSchema = z.strictObject({
  guidedShare: z.number().min(0).max(0.9).describe("Share of training examples that are guided records"),
});
export type CompactRecipe = z.infer<typeof compactRecipeSchema>;
