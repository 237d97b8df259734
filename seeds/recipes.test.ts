import { expect, it } from "vitest";
import { compactRecipeSchema } from "../core/recipes.ts";
import { BUILT_IN_RECIPES } from "./recipes.ts";

it.each(BUILT_IN_RECIPES)("$name passes the checks that a lead's recipe must", ({ settings }) => {
  expect(compactRecipeSchema.parse(settings)).toEqual(settings);
});

it("bounds and describes every setting", () => {
  for (const [name, field] of Object.entries(compactRecipeSchema.shape)) {
    expect(field.description, name).toBeTruthy();
    expect([field.safeParse(-1).success, field.safeParse(1e9).success], name).toEqual([false, false]);
  }
});
