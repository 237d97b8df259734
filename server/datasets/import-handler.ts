import {
  type ImportInput,
  type ImportResult,
  importResultSchema,
  type LogImportInput,
  type LogImportResult,
  logImportResultSchema,
} from "../../core/jobs/import.ts";
import { insertAll } from "../database/row.ts";
import { rewrittenSource } from "../endpoints/rewritten-source.ts";
import { findUploads } from "../files/uploads.ts";
import type { JobHandler } from "../jobs/job-handler.ts";
import { Student } from "../students/student.ts";
import { Dataset } from "./dataset.ts";
import { pseudonymOf } from "./pseudonym.ts";

export const importHandler: JobHandler<ImportResult | LogImportResult> = {
  weight: 20,
  result: importResultSchema.or(logImportResultSchema),

  async input(db, { datasetId }): Promise<ImportInput | LogImportInput> {
    const dataset = await db.findOneByOrFail(Dataset, { id: datasetId });
    const { domain, sourceKind: kind, uploadIds, options } = dataset;
    if (kind === "synthetic") return { domain, source: { kind }, options };
    if (kind === "rewritten") return { domain, source: await rewrittenSource(db, datasetId), options };
    const files = (await findUploads(db, uploadIds)).map(({ id, name, sha256, bytes }) => ({
      name,
      file: { id, sha256, bytes },
    }));
    if (dataset.kind === "ANSWER_LOG") return { logFiles: files, columns: options.columns };
    return { domain, source: { kind, files }, options };
  },

  async save(db, { datasetId }, result) {
    if ("answerLog" in result) {
      await db.update(Dataset, datasetId, { ...result, studentCount: result.report.students });
      return;
    }
    const { contentHash, testHash, report, pool, students } = result;
    await db.update(Dataset, datasetId, { contentHash, testHash, report, pool, studentCount: students.length });
    if (report.isSynthetic) {
      await db.update(Dataset, datasetId, { provenance: "SYNTHETIC" });
      await db.sql`
        UPDATE evaluation_runs SET provenance = 'SYNTHETIC'
        WHERE "experimentId" IN (SELECT id FROM experiments WHERE "datasetId" = ${datasetId})`;
    }
    const rows = students.map(({ name, ...student }, index) => ({
      ...student,
      datasetId,
      outsideName: name,
      pseudonym: pseudonymOf(index, students.length),
    }));
    await insertAll(db, Student, rows);
  },
};
