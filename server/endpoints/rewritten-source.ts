import type { EntityManager } from "typeorm";
import type { RewrittenSource } from "../../core/endpoints/rewriting.ts";
import { Dataset } from "../datasets/dataset.ts";
import { Refusal } from "../graphql/errors.ts";
import { studentsOf } from "../students/student-service.ts";
import { GuidanceRewrite } from "./guidance-rewrite.ts";

export async function rewrittenSource(db: EntityManager, datasetId: string): Promise<RewrittenSource> {
  const rewrite = await db.findOneByOrFail(GuidanceRewrite, { datasetId });
  const original = rewrite.originalId === null ? null : await db.findOneBy(Dataset, { id: rewrite.originalId });
  if (!original?.pool || !original.report) throw new Refusal("NOT_FOUND", "The original dataset has been deleted.");
  const students = (await studentsOf(db, original.id)).map(({ outsideName, rating, train, test }) => ({
    name: outsideName,
    rating,
    train,
    test,
  }));
  return { kind: "rewritten", ...rewrite.plan, report: original.report, pool: original.pool, students };
}
