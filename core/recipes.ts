import type { ZodType } from "zod";
import { chessRecipeSchema } from "./domains/chess/recipe.ts";
import { mathRecipeSchema } from "./domains/math/recipe.ts";
import { modelRecipeSchema } from "./language-models/recipe.ts";
import type { Domain } from "./records.ts";
import { modelTutorRecipeSchema } from "./tutoring/language-model/recipe.ts";
import { tutorRecipeSchema } from "./tutoring/recipe.ts";

export type RecipeFamily = "COMPACT" | "LANGUAGE_MODEL" | "COMPACT_TUTOR" | "LANGUAGE_MODEL_TUTOR";

export const trainsTutors = (family: RecipeFamily): boolean => family.endsWith("_TUTOR");

const COMPACT_RECIPE_SCHEMAS: Partial<Record<Domain, ZodType<object>>> = {
  chess: chessRecipeSchema,
  math: mathRecipeSchema,
};

/** Undefined where the domain has nothing of that family. */
export function recipeSchemaOf(domain: Domain, family: RecipeFamily): ZodType<object> | undefined {
  if (!trainsTutors(family)) return family === "COMPACT" ? COMPACT_RECIPE_SCHEMAS[domain] : modelRecipeSchema;
  if (domain !== "chess") return undefined;
  return family === "COMPACT_TUTOR" ? tutorRecipeSchema : modelTutorRecipeSchema;
}
