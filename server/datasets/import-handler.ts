import type { EntityManager } from "typeorm";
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
import { Roster } from "../erasure/roster.ts";
import { inheritedRoster, tombstonesOf } from "../erasure/tombstones.ts";
import { dropUploads } from "../erasure/uploads.ts";
import { findUploads } from "../files/uploads.ts";
import type { JobHandler } from "../jobs/job-handler.ts";
import { Student } from "../students/student.ts";
import { Dataset } from "./dataset.ts";
import { pseudonymsFor, requireNewRecords } from "./succession.ts";

async function saveRecords(db: EntityManager, datasetId: string, result: Omit<ImportResult, "leftOut">): Promise<void> {
  const { contentHash, testHash, report, pool, students } = result;
  await requireNewRecords(db, datasetId, contentHash);
  const pseudonyms = await pseudonymsFor(
    db,
    datasetId,
    students.map(({ name }) => name),
  );
  await db.update(Dataset, datasetId, { contentHash, testHash, report, pool, studentCount: students.length });
  await db.insert(Roster, { datasetId, file: result.roster });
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
    pseudonym: pseudonyms[index],
  }));
  await insertAll(db, Student, rows);
}

export const importHandler: JobHandler<ImportResult | LogImportResult> = {
  weight: 20,
  result: importResultSchema.or(logImportResultSchema),

  async input(db, { datasetId }): Promise<ImportInput | LogImportInput> {
    const dataset = await db.findOneByOrFail(Dataset, { id: datasetId });
    const { domain, sourceKind: kind, uploadIds, options } = dataset;
    const common = { domain, options, tombstones: await tombstonesOf(db, domain) };
    if (kind === "synthetic") return { ...common, source: { kind } };
    if (kind === "rewritten") {
      return { ...common, source: await rewrittenSource(db, datasetId), roster: await inheritedRoster(db, datasetId) };
    }
    const files = (await findUploads(db, uploadIds)).map(({ id, name, sha256, bytes }) => ({
      name,
      file: { id, sha256, bytes },
    }));
    if (dataset.kind === "ANSWER_LOG")
      return { logFiles: files, columns: options.columns, tombstones: common.tombstones };
    return { ...common, source: { kind, files } };
  },

  async save(db, { datasetId }, { leftOut, ...result }) {
    if ("answerLog" in result) {
      await db.update(Dataset, datasetId, { ...result, studentCount: result.report.students });
    } else await saveRecords(db, datasetId, result);
    if (leftOut > 0) await dropUploads(db, (await db.findOneByOrFail(Dataset, { id: datasetId })).uploadIds);
  },
};
