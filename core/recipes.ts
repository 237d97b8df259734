import type { ZodType } from "zod";
import { chessRecipeSchema } from "./domains/chess/recipe.ts";
import { mathRecipeSchema } from "./domains/math/recipe.ts";
import { modelRecipeSchema } from "./language-models/recipe.ts";
import type { Domain } from "./records.ts";

export type RecipeFamily = "COMPACT" | "LANGUAGE_MODEL";

const COMPACT_RECIPE_SCHEMAS: Partial<Record<Domain, ZodType<object>>> = {
  chess: chessRecipeSchema,
  math: mathRecipeSchema,
};

/** Undefined where the domain has no simulator of that family. */
export function recipeSchemaOf(domain: Domain, family: RecipeFamily): ZodType<object> | undefined {
  return family === "COMPACT" ? COMPACT_RECIPE_SCHEMAS[domain] : modelRecipeSchema;
}
