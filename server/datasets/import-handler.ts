import { In } from "typeorm";
import { type ImportInput, type ImportResult, importResultSchema } from "../../core/jobs/import.ts";
import { insertAll } from "../database/row.ts";
import { StoredFile } from "../files/stored-file.ts";
import type { JobHandler } from "../jobs/job-handler.ts";
import { Student } from "../students/student.ts";
import { Dataset } from "./dataset.ts";

export const importHandler: JobHandler<ImportResult> = {
  weight: 20,
  result: importResultSchema,

  async input(db, { datasetId }): Promise<ImportInput> {
    const { provenance, uploadIds, options } = await db.findOneByOrFail(Dataset, { id: datasetId });
    if (provenance === "SYNTHETIC") return { source: { kind: "synthetic" }, options };
    const uploads = await db.findBy(StoredFile, { id: In(uploadIds) });
    const files = uploads
      .sort((one, other) => uploadIds.indexOf(one.id) - uploadIds.indexOf(other.id))
      .map(({ id, name, sha256, bytes }) => ({ name: name ?? id, file: { id, sha256, bytes } }));
    return { source: { kind: "files", files }, options };
  },

  async save(db, { datasetId }, { contentHash, report, pool, students }) {
    await db.update(Dataset, datasetId, { contentHash, report, pool, studentCount: students.length });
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
