import type { CompactRecipe } from "../core/recipes.ts";

export const DEFAULT_RECIPE = "compact";
export const DEMO_RECIPE = "compact-quick";

export const BUILT_IN_RECIPES: { name: string; description: string; settings: CompactRecipe }[] = [
  { name: DEFAULT_RECIPE, description: "The compact network in full.", settings: { guidedShare: 0.2 } },
  { name: DEMO_RECIPE, description: "A first look in seconds.", settings: { guidedShare: 0.2 } },
];
