import type { ChessProblem } from "../../../../core/domains/chess/problem.ts";
import type { ChessRecipe } from "../../../../core/domains/chess/recipe.ts";
import type { DomainWork } from "../domain-work.ts";

export const chessWork: DomainWork<ChessProblem, ChessRecipe> = {
  importer: async () => (await import("./import/importer.ts")).chessImporter,
  compact: async () => ({
    trainPooled: (await import("./training/train-pooled.ts")).trainPooled,
    trainStudents: (await import("./training/train-students.ts")).trainStudents,
    open: (await import("./compact-simulator.ts")).openCompact,
  }),
};
