import type { MathProblem } from "../../../../core/domains/math/problem.ts";
import type { MathRecipe } from "../../../../core/domains/math/recipe.ts";
import type { DomainWork } from "../domain-work.ts";

export const mathWork: DomainWork<MathProblem, MathRecipe> = {
  importer: () => import("./importer.ts"),
  compact: () => import("./compact.ts"),
};
