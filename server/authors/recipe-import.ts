import { z } from "zod";
import { summarizeRecipe } from "../../core/authors/recipe-summary.ts";
import type { Domain } from "../../core/records.ts";
import { readLoneFile } from "../../formats/authors/files-in.ts";
import { domainNamedIn } from "../../formats/authors/layout.ts";
import { readTrainingConfig } from "../../formats/authors/training-config.ts";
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

export async function importRecipe(
  lab: Lab,
  uploadId: string,
  chosen: { name?: string | null; domain?: Domain | null },
): Promise<Recipe> {
  const [source] = await sourceFiles(lab, [uploadId]);
  const settings = await readLoneFile(source, readTrainingConfig);
  const { name } = validated(z.object({ name: recipeNameSchema }), { name: chosen.name ?? nameFrom(source.name) });
  // The authors train tutors for chess alone.
  const isTutor = TUTOR_CORPUS.test(settings.dataPath);
  const domain = chosen.domain ?? domainNamedIn(`${source.name} ${settings.dataPath}`) ?? (isTutor ? "chess" : null);
  if (!domain) {
    throw new Refusal(
      "BAD_USER_INPUT",
      `Neither ${source.name} nor its data_path names a domain. Choose one.`,
      "domain",
    );
  }
  const description = summarizeRecipe(settings, isTutor ? null : domain);
  return storeRecipe(lab.db, { domain, family: "LANGUAGE_MODEL", name, description, settings });
}
