import { z } from "zod";
import { twoStageRecipeSchema } from "../../network/recipe.ts";

const count = z.int().min(1).max(100_000_000);

export const chessRecipeSchema = twoStageRecipeSchema.extend({
  candidates: z.int().min(2).max(218).describe("Moves scored per training example: the target and a sample of others"),
  poolPlayers: count.describe("Stage 1: the most pool players to learn from, taking those with most moves"),
  priorExamples: count.describe("Stage 1, with priors: the most examples on which it learns how far to trust them"),
  studentRecords: count.describe("Stage 2: the most moves of each student to learn from, taking the latest"),
});
export type ChessRecipe = z.infer<typeof chessRecipeSchema>;
