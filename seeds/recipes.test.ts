import { expect, it } from "vitest";
import type { ZodObject } from "zod";
import { recipeSchemaOf } from "../core/recipes.ts";
import { BUILT_IN_RECIPES } from "./recipes.ts";

it.each(BUILT_IN_RECIPES)(
  "$domain $name has valid settings, each bounded and described",
  ({ domain, family, settings }) => {
    const schema = recipeSchemaOf(domain, family) as ZodObject;
    expect(schema.parse(settings)).toEqual(settings);
    for (const [name, field] of Object.entries(schema.shape)) {
      expect(field.description, name).toBeTruthy();
      expect([field.safeParse(-100).success, field.safeParse(1e9).success], name).toEqual([false, false]);
    }
  },
);
