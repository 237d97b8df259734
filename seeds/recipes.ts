import type { RecipeFamily } from "../core/recipes.ts";
import type { Domain } from "../core/records.ts";
import { CHESS_RECIPES } from "./chess-recipes.ts";
import { MATH_RECIPES } from "./math-recipes.ts";
import { MODEL_RECIPES } from "./model-recipes.ts";
import { MODEL_TUTOR_RECIPES } from "./model-tutor-recipes.ts";
import { TUTOR_RECIPES } from "./tutor-recipes.ts";

export const DEFAULT_RECIPE = "compact";
export const DEMO_RECIPE = "compact-quick";

export const BUILT_IN_RECIPES: {
  domain: Domain;
  family: RecipeFamily;
  name: string;
  description: string;
  settings: object;
}[] = [
  ...CHESS_RECIPES.map((recipe) => ({ ...recipe, domain: "chess" as const, family: "COMPACT" as const })),
  ...MATH_RECIPES.map((recipe) => ({ ...recipe, domain: "math" as const, family: "COMPACT" as const })),
  ...MODEL_RECIPES.map((recipe) => ({ ...recipe, family: "LANGUAGE_MODEL" as const })),
  ...TUTOR_RECIPES.map((recipe) => ({ ...recipe, domain: "chess" as const, family: "COMPACT_TUTOR" as const })),
  ...MODEL_TUTOR_RECIPES.map((recipe) => ({
    ...recipe,
    domain: "chess" as const,
    family: "LANGUAGE_MODEL_TUTOR" as const,
  })),
];
