import { z } from "zod";
import { twoStageRecipeSchema } from "../../network/recipe.ts";

export const chessRecipeSchema = twoStageRecipeSchema.extend({
  candidates: z.int().min(2).max(218).describe("Moves scored per training example: the target and a sample of others"),
});
export type ChessRecipe = z.infer<typeof chessRecipeSchema>;
