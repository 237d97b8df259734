import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { Router } from "express";
import { type ExportedDataset, folderEntries, testQuestions } from "../../formats/authors/write-folder.ts";
import { writeTarGz, writeZip } from "../../formats/write-archive.ts";
import { Dataset } from "../datasets/dataset.ts";
import { requireRecords } from "../datasets/dataset-service.ts";
import { readJsonLines, streamJsonLines } from "../files/json-lines.ts";
import { found, Refusal } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { studentsOf } from "../students/student-service.ts";
import { authenticate, requireRole, secretOf } from "../users/authentication.ts";
import { LEADS } from "../users/role.ts";

const WRITERS = {
  zip: (dataset) => writeZip(folderEntries(dataset)),
  "tar.gz": (dataset) => writeTarGz(folderEntries(dataset)),
  jsonl: (dataset) => Readable.from(testQuestions(dataset), { objectMode: false }),
} satisfies Record<string, (dataset: ExportedDataset) => Readable>;

export const datasetExportPath = (id: string, ending: string): string => `/exports/datasets/${id}.${ending}`;

async function recordsOf({ db, files }: Lab, { id, domain, provenance, pool }: Dataset): Promise<ExportedDataset> {
  if (!pool) throw new Refusal("CONFLICT", "The dataset's import has not succeeded.");
  return {
    domain,
    isSynthetic: provenance === "SYNTHETIC",
    pool: () => streamJsonLines(files, pool.file),
    students: (await studentsOf(db, id)).map(({ pseudonym, train, test }) => ({
      pseudonym,
      train: () => readJsonLines(files, train.file),
      test: () => readJsonLines(files, test.file),
    })),
  };
}

/** Leads only: a student's records can identify them, whatever they are called. */
export function datasetExportRoutes(lab: Lab): Router {
  const router = Router();
  for (const [ending, write] of Object.entries(WRITERS)) {
    router.get<string, { id: string }>(datasetExportPath(":id", ending), async (request, response) => {
      requireRole(await authenticate(lab.db, secretOf(lab, request)), LEADS);
      const dataset = found(await lab.db.findOneBy(Dataset, { id: request.params.id }), "dataset");
      requireRecords(dataset);
      const content = write(await recordsOf(lab, dataset));
      const label = dataset.provenance === "SYNTHETIC" ? "synthetic-" : "";
      response.attachment(`${label}${dataset.domain}-${dataset.id.slice(0, 8)}.${ending}`);
      await pipeline(content, response);
    });
  }
  return router;
}
