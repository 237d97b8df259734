import type { EntityManager } from "typeorm";
import { z } from "zod";
import { recipeSchemaOf } from "../../core/recipes.ts";
import { DOMAINS, type Domain } from "../../core/records.ts";
import { BUILT_IN_RECIPES, DEFAULT_RECIPE } from "../../seeds/recipes.ts";
import { found, Refusal, validated } from "../graphql/errors.ts";
import { Recipe } from "./recipe.ts";

export const recipeNameSchema = z
  .string()
  .regex(/^[a-z0-9][a-z0-9._-]{0,63}$/, "use up to 64 lower-case letters, digits, dots, hyphens and underscores");

const draftSchema = z.object({
  name: recipeNameSchema,
  description: z.string().trim().max(2000).default(""),
  domain: z.enum(DOMAINS).default("chess"),
  basedOn: z.string().default(DEFAULT_RECIPE),
  settings: z.record(z.string(), z.unknown()),
});

const keyOf = ({ domain, name }: Pick<Recipe, "domain" | "name">): string => `${domain} ${name}`;

/** A lead's own recipe keeps its name, even if a later version ships one that is called the same. */
export async function seedRecipes(db: EntityManager): Promise<void> {
  const taken = new Set((await db.findBy(Recipe, { builtIn: false })).map(keyOf));
  const recipes = BUILT_IN_RECIPES.filter((recipe) => !taken.has(keyOf(recipe)));
  await db.upsert(
    Recipe,
    recipes.map((recipe) => ({ ...recipe, builtIn: true })),
    ["domain", "name"],
  );
}

export async function recipeNamed(db: EntityManager, domain: Domain, name: string, field: string): Promise<Recipe> {
  const recipe = await db.findOneBy(Recipe, { domain, name });
  if (recipe) return recipe;
  const known = (await db.find(Recipe, { where: { domain }, order: { serial: "ASC" }, take: 20 })).map(
    (each) => each.name,
  );
  throw new Refusal(
    "NOT_FOUND",
    `There is no ${domain} recipe "${name}". There are: ${known.join(", ") || "none"}.`,
    field,
  );
}

/** The recipe's settings with some changed, checked against those of its domain and family. */
export function settingsWith(
  { domain, family, settings }: Pick<Recipe, "domain" | "family" | "settings">,
  changes: object = {},
): object {
  const result = found(recipeSchemaOf(domain, family), "kind of recipe").safeParse({ ...settings, ...changes });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const isUnknown = issue.code === "unrecognized_keys";
  const field = ["settings", ...(isUnknown ? [issue.keys[0]] : issue.path)].join(".");
  const cause = isUnknown
    ? `there is no such setting. There are: ${Object.keys(settings).sort().join(", ")}.`
    : issue.message;
  throw new Refusal("BAD_USER_INPUT", `${field}: ${cause}`, field);
}

/** Checks the settings against those of the domain and family. */
export async function storeRecipe(
  db: EntityManager,
  draft: Pick<Recipe, "domain" | "family" | "name" | "description" | "settings">,
): Promise<Recipe> {
  const { domain, family, name } = draft;
  const { settings } = validated(
    z.object({ settings: found(recipeSchemaOf(domain, family), "kind of recipe") }),
    draft,
  );
  if (await db.existsBy(Recipe, { domain, name }))
    throw new Refusal("CONFLICT", `A ${domain} recipe is called "${name}" already.`, "name");
  return db.save(db.create(Recipe, { ...draft, settings, builtIn: false }));
}

export async function createRecipe(db: EntityManager, input: object): Promise<Recipe> {
  const { basedOn, settings, ...draft } = validated(draftSchema, input);
  const base = await recipeNamed(db, draft.domain, basedOn, "basedOn");
  return storeRecipe(db, { ...draft, family: base.family, settings: { ...base.settings, ...settings } });
}

export async function deleteRecipe(db: EntityManager, id: string): Promise<void> {
  const recipe = found(await db.findOneBy(Recipe, { id }), "recipe");
  if (recipe.builtIn) throw new Refusal("CONFLICT", "A built-in recipe cannot be deleted.");
  await db.remove(recipe);
}
