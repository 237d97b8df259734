import { type EntityManager, In, Not } from "typeorm";
import { z } from "zod";
import { compactRecipeSchema } from "../../core/recipes.ts";
import { BUILT_IN_RECIPES, DEFAULT_RECIPE } from "../../seeds/recipes.ts";
import { found, Refusal, validated } from "../graphql/errors.ts";
import { Recipe } from "./recipe.ts";

const draftSchema = z.object({
  name: z.string().regex(/^[a-z0-9][a-z0-9.-]{0,63}$/, "use up to 64 lower-case letters, digits, dots and hyphens"),
  description: z.string().trim().max(2000).default(""),
  basedOn: z.string().default(DEFAULT_RECIPE),
  settings: z.record(z.string(), z.unknown()),
});

/** A lead's own recipe keeps its name, even if a later version ships one that is called the same. */
export async function seedRecipes(db: EntityManager): Promise<void> {
  const taken = new Set((await db.findBy(Recipe, { builtIn: false })).map(({ name }) => name));
  const recipes = BUILT_IN_RECIPES.filter(({ name }) => !taken.has(name));
  await db.upsert(
    Recipe,
    recipes.map((recipe) => ({ ...recipe, builtIn: true })),
    ["name"],
  );
  await db.delete(Recipe, { builtIn: true, name: Not(In(recipes.map(({ name }) => name))) });
}

export async function recipeNamed(db: EntityManager, name: string, field: string): Promise<Recipe> {
  const recipe = await db.findOneBy(Recipe, { name });
  if (recipe) return recipe;
  const known = (await db.find(Recipe, { order: { serial: "ASC" }, take: 20 })).map((each) => each.name);
  throw new Refusal("NOT_FOUND", `There is no recipe "${name}". There are: ${known.join(", ")}.`, field);
}

export async function createRecipe(db: EntityManager, input: object): Promise<Recipe> {
  const { basedOn, settings: changes, ...draft } = validated(draftSchema, input);
  const base = await recipeNamed(db, basedOn, "basedOn");
  const { settings } = validated(z.object({ settings: compactRecipeSchema }), {
    settings: { ...base.settings, ...changes },
  });
  if (await db.existsBy(Recipe, { name: draft.name })) throw new Refusal("CONFLICT", "A recipe has this name.", "name");
  return db.save(db.create(Recipe, { ...draft, settings, builtIn: false }));
}

export async function deleteRecipe(db: EntityManager, id: string): Promise<void> {
  const recipe = found(await db.findOneBy(Recipe, { id }), "recipe");
  if (recipe.builtIn) throw new Refusal("CONFLICT", "A built-in recipe cannot be deleted.");
  await db.remove(recipe);
}
