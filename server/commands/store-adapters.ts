import type { EntityManager } from "typeorm";
import type { FoundAdapter } from "../../core/commands/messages.ts";
import { Adapter } from "../adapters/adapter.ts";
import { insertAll } from "../database/row.ts";
import { found } from "../graphql/errors.ts";
import type { Job } from "../jobs/job.ts";
import { studentsOf } from "../students/student-service.ts";

/** Students' adapters continue the pooled one that comes with them, or else `parentId`. */
export async function storeAdapters(
  db: EntityManager,
  job: Job,
  adapters: (FoundAdapter & Partial<Adapter>)[],
  { parentId, gpuHours }: { parentId: string | null; gpuHours: number | null },
): Promise<void> {
  const experimentId = found(job.experimentId, "experiment");
  // Only the total is known, so each has an equal share of it.
  const common = { experimentId, jobId: job.id, gpuHours: gpuHours && gpuHours / adapters.length };
  const pooled = adapters.find(({ studentId }) => studentId === null);
  const savedPooled =
    pooled && (await db.save(db.create(Adapter, { ...pooled, ...common, name: "pooled", kind: "POOLED", parentId })));
  const byStudent = new Map(adapters.map((adapter) => [adapter.studentId, adapter]));
  const rows = (await studentsOf(db, job.datasetId)).flatMap(({ id, pseudonym }): Partial<Adapter>[] => {
    const adapter = byStudent.get(id);
    const own = { name: pseudonym, kind: "STUDENT", parentId: savedPooled?.id ?? parentId } as const;
    return adapter ? [{ ...adapter, ...common, ...own }] : [];
  });
  await insertAll(db, Adapter, rows);
}
