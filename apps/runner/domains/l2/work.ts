import type { EssayProblem } from "../../../../core/domains/l2/problem.ts";
import type { DomainWork } from "../domain-work.ts";

export const l2Work: DomainWork<EssayProblem> = {
  importer: async () => (await import("./importer.ts")).essayImporter,
};
