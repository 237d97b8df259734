import type { Domain } from "../core/records.ts";
import { CHESS_RECIPES } from "./chess-recipes.ts";
import { MATH_RECIPES } from "./math-recipes.ts";

export const DEFAULT_RECIPE = "compact";
export const DEMO_RECIPE = "compact-quick";

export const BUILT_IN_RECIPES: { domain: Domain; name: string; description: string; settings: object }[] = [
  ...CHESS_RECIPES.map((recipe) => ({ ...recipe, domain: "chess" as const })),
  ...MATH_RECIPES.map((recipe) => ({ ...recipe, domain: "math" as const })),
];
