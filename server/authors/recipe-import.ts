import { z } from "zod";
import { asModelRecipe } from "../../core/authors/as-model-recipe.ts";
import { asTutorRecipe, type TutorConfig } from "../../core/authors/as-tutor-recipe.ts";
import { modelRecipeSchema, stageOf, warmupCaveat } from "../../core/language-models/recipe.ts";
import type { Domain } from "../../core/records.ts";
import { modelTutorRecipeSchema } from "../../core/tutoring/language-model/recipe.ts";
import { readLoneFile } from "../../formats/authors/files-in.ts";
import { domainNamedIn } from "../../formats/authors/layout.ts";
import { readTrainingConfig } from "../../formats/authors/training-config.ts";
import { PAPER_RECIPES } from "../../seeds/model-recipes.ts";
import { PAPER_TUTOR_RECIPE } from "../../seeds/model-tutor-recipes.ts";
import { sourceFiles } from "../files/uploads.ts";
import { Refusal, validated } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import type { Recipe } from "../recipes/recipe.ts";
import { recipeNameSchema, storeRecipe } from "../recipes/recipe-service.ts";

const TUTOR_CORPUS = /(^|\/)tutor_rl\//;

/** "Stage1 Chess.yaml" becomes "stage1-chess". */
function nameFrom(fileName: string): string {
  const stem = fileName.toLowerCase().replace(/\.ya?ml.*$/, "");
  return (
    stem
      .match(/[a-z0-9][a-z0-9._]*/g)
      ?.join("-")
      .slice(0, 64) ?? "imported"
  );
}

function importTutorRecipe(lab: Lab, name: string, config: TutorConfig): Promise<Recipe> {
  const { description, ...draft } = asTutorRecipe(config, PAPER_TUTOR_RECIPE);
  const { settings } = validated(z.object({ settings: modelTutorRecipeSchema }), draft);
  return storeRecipe(lab.db, { domain: "chess", family: "LANGUAGE_MODEL_TUTOR", name, description, settings });
}

export async function importRecipe(
  lab: Lab,
  uploadId: string,
  chosen: { name?: string | null; domain?: Domain | null },
): Promise<Recipe> {
  const [source] = await sourceFiles(lab, [uploadId]);
  const config = await readLoneFile(source, readTrainingConfig);
  const { name } = validated(z.object({ name: recipeNameSchema }), { name: chosen.name ?? nameFrom(source.name) });
  if (!("dataPath" in config) || TUTOR_CORPUS.test(config.dataPath)) {
    if (!chosen.domain || chosen.domain === "chess") return importTutorRecipe(lab, name, config);
    throw new Refusal("BAD_USER_INPUT", `${source.name} trains a tutor, and tutors are trained in chess.`, "domain");
  }
  const domain = chosen.domain ?? domainNamedIn(`${source.name} ${config.dataPath}`);
  if (!domain) {
    throw new Refusal(
      "BAD_USER_INPUT",
      `Neither ${source.name} nor its data_path names a domain. Choose one.`,
      "domain",
    );
  }
  const draft = { settings: asModelRecipe(config, PAPER_RECIPES[domain]) };
  const { settings } = validated(z.object({ settings: modelRecipeSchema }), draft);
  const caveat = warmupCaveat(stageOf(settings, config.stage === 1 ? "pooled" : "student"));
  const description = `Stage ${config.stage} is imported, and the other is the paper's. ${caveat ?? ""}`.trim();
  return storeRecipe(lab.db, { domain, family: "LANGUAGE_MODEL", name, description, settings });
}
