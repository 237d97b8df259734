import { type ImportInput, type ImportResult, importResultSchema } from "../../core/jobs/import.ts";
import { insertAll } from "../database/row.ts";
import { rewrittenSource } from "../endpoints/rewritten-source.ts";
import { findUploads } from "../files/uploads.ts";
import type { JobHandler } from "../jobs/job-handler.ts";
import { Student } from "../students/student.ts";
import { Dataset } from "./dataset.ts";

export const importHandler: JobHandler<ImportResult> = {
  weight: 20,
  result: importResultSchema,

  async input(db, { datasetId }): Promise<ImportInput> {
    const { domain, sourceKind: kind, uploadIds, options } = await db.findOneByOrFail(Dataset, { id: datasetId });
    if (kind === "synthetic") return { domain, source: { kind }, options };
    if (kind === "rewritten") return { domain, source: await rewrittenSource(db, datasetId), options };
    const files = (await findUploads(db, uploadIds)).map(({ id, name, sha256, bytes }) => ({
      name,
      file: { id, sha256, bytes },
    }));
    return { domain, source: { kind, files }, options };
  },

  async save(db, { datasetId }, { contentHash, testHash, report, pool, students }) {
    await db.update(Dataset, datasetId, { contentHash, testHash, report, pool, studentCount: students.length });
    if (report.isSynthetic) {
      await db.update(Dataset, datasetId, { provenance: "SYNTHETIC" });
      await db.sql`
        UPDATE evaluation_runs SET provenance = 'SYNTHETIC'
        WHERE "experimentId" IN (SELECT id FROM experiments WHERE "datasetId" = ${datasetId})`;
    }
    const digits = Math.max(2, String(students.length).length);
    const rows = students.map(({ name, ...student }, index) => ({
      ...student,
      datasetId,
      outsideName: name,
      pseudonym: `S${String(index + 1).padStart(digits, "0")}`,
    }));
    await insertAll(db, Student, rows);
  },
};
