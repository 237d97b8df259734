/** What a version of a dataset takes over from the earlier ones. */
import { type EntityManager, In, IsNull, Not } from "typeorm";
import { StoredFile } from "../files/stored-file.ts";
import { Refusal } from "../graphql/errors.ts";
import { Student } from "../students/student.ts";
import { studentsOf } from "../students/student-service.ts";
import { Dataset, type NewDataset } from "./dataset.ts";
import { pseudonymOf } from "./pseudonym.ts";

/** Those whose import has succeeded, the latest first. */
export function importedVersions(db: EntityManager, { seriesId }: Dataset): Promise<Dataset[]> {
  return db.find(Dataset, { where: { seriesId, contentHash: Not(IsNull()) }, order: { version: "DESC" } });
}

/** In order. An erasure deletes the files that hold the student. */
export async function survivingUploads(db: EntityManager, { uploadIds }: Dataset): Promise<StoredFile[]> {
  const stored = await db.findBy(StoredFile, { id: In(uploadIds), name: Not(IsNull()) });
  return uploadIds.flatMap((id) => stored.filter((file) => file.id === id));
}

/** The same students and options, with other files. */
export async function nextVersionOf(
  db: EntityManager,
  dataset: Dataset,
  uploadIds: string[],
  newStudents: string[],
): Promise<NewDataset> {
  const { name, domain, sourceKind, provenance, seriesId, version } = dataset;
  const { studentCount: _, ...options } = dataset.options;
  const students = (await studentsOf(db, dataset.id)).map(({ outsideName }) => outsideName);
  return {
    ...{ name, domain, sourceKind, provenance, seriesId },
    version: version + 1,
    uploadIds,
    options: { ...options, studentNames: [...students, ...newStudents] },
  };
}

/** Call it before the import's result is stored. */
export async function requireNewRecords(db: EntityManager, datasetId: string, contentHash: string): Promise<void> {
  const dataset = await db.findOneByOrFail(Dataset, { id: datasetId });
  const [latest] = await importedVersions(db, dataset);
  if (!latest || latest.id === datasetId) return;
  if (latest.version >= dataset.version) {
    throw new Refusal("CONFLICT", `Version ${latest.version} has been made meanwhile. Add these files to that one.`);
  }
  if (latest.contentHash === contentHash) {
    throw new Refusal("CONFLICT", `These files change no record of version ${latest.version}, so it stays the latest.`);
  }
}

/** Whoever was in an earlier version keeps their pseudonym, and newcomers take the next numbers. */
export async function pseudonymsFor(db: EntityManager, datasetId: string, names: string[]): Promise<string[]> {
  const dataset = await db.findOneByOrFail(Dataset, { id: datasetId });
  const keyOf = (name: string): string => (dataset.domain === "chess" ? name.toLowerCase() : name);
  const versions = await importedVersions(db, dataset);
  const earlier = await db.findBy(Student, { datasetId: In(versions.map(({ id }) => id)) });
  const known = new Map(earlier.map(({ outsideName, pseudonym }) => [keyOf(outsideName), pseudonym]));
  let place = earlier.reduce((highest, { pseudonym }) => Math.max(highest, Number(pseudonym.slice(1))), 0);
  return names.map((name) => known.get(keyOf(name)) ?? pseudonymOf(place++, names.length));
}
