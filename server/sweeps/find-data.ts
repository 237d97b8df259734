/** From what an experiment file says of its data to rows of this lab. */
import { isDeepStrictEqual } from "node:util";
import { type EntityManager, In } from "typeorm";
import type { DataDescription } from "../../core/experiments/description.ts";
import { quote } from "../../core/input-error.ts";
import { type ImportResult, importOptionsSchema } from "../../core/jobs/import.ts";
import { Dataset } from "../datasets/dataset.ts";
import { importDataset } from "../datasets/dataset-service.ts";
import { StoredFile } from "../files/stored-file.ts";
import { findUploads } from "../files/uploads.ts";
import { Refusal } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { Prior } from "../priors/prior.ts";

const MIN_HASH_DIGITS = 8;

interface Named {
  id: string;
  name: string;
  hash: string | null;
}

/** By id, name or the start of a hash. Of several with the same content it takes the first. */
function single<Item extends Named>(items: Item[], reference: string, what: string, field: string): Item {
  const matches = items.filter(
    ({ id, name, hash }) =>
      id === reference || name === reference || (reference.length >= MIN_HASH_DIGITS && hash?.startsWith(reference)),
  );
  if (new Set(matches.map(({ id, hash }) => hash ?? id)).size === 1) return matches[0];
  const message =
    matches.length === 0
      ? `No ${what} has the id, hash or name ${quote(reference)}.`
      : `${quote(reference)} fits more than one ${what}. Give an id: ${matches.map(({ id }) => id).join(", ")}.`;
  throw new Refusal("BAD_USER_INPUT", message, field);
}

async function usableDatasets(db: EntityManager): Promise<Dataset[]> {
  const datasets = await db.find(Dataset, { where: { kind: "RECORDS" }, order: { serial: "ASC" } });
  return datasets.filter(({ status }) => status !== "FAILED" && status !== "CANCELLED");
}

async function namedDatasets(db: EntityManager): Promise<Named[]> {
  return (await usableDatasets(db)).map(({ id, name, contentHash }) => ({ id, name, hash: contentHash }));
}

async function namedPriors(db: EntityManager): Promise<Named[]> {
  const priors = await db.find(Prior, { order: { serial: "ASC" } });
  return priors.map(({ id, name, file }) => ({ id, name, hash: file.sha256 }));
}

/** The hash holds in any lab. The id is for what has no hash yet, or shares it with something older. */
function referenceTo(items: Named[], id: string): string {
  const hash = items.find((item) => item.id === id)?.hash;
  return hash && items.find((item) => item.hash === hash)?.id === id ? hash : id;
}

export const datasetReference = async (db: EntityManager, id: string): Promise<string> =>
  referenceTo(await namedDatasets(db), id);

export async function priorReferences(db: EntityManager, ids: string[]): Promise<string[]> {
  const priors = await namedPriors(db);
  return ids.map((id) => referenceTo(priors, id));
}

export async function findPriorIds(db: EntityManager, references: string[]): Promise<string[]> {
  const priors = await namedPriors(db);
  return references.map((reference, index) => single(priors, reference, "prior", `priors.${index}`).id);
}

export const findDatasetId = async (db: EntityManager, reference: string): Promise<string> =>
  single(await namedDatasets(db), reference, "dataset of records", "data.dataset").id;

const callsItselfSynthetic = ({ report }: Dataset): boolean =>
  Boolean((report as ImportResult["report"] | null)?.isSynthetic);

/** Imports the uploads, unless files of the same names and contents have been imported with the same options. */
export async function datasetFrom(
  lab: Lab,
  { students, domain, synthetic = false, ...rest }: DataDescription,
  uploadIds: string[],
): Promise<{ id: string; isNew: boolean }> {
  const { db } = lab;
  const choice = students && (Array.isArray(students) ? { studentNames: students } : { studentCount: students });
  const options = importOptionsSchema.parse({ ...rest, ...choice });
  const uploads = await findUploads(db, uploadIds);
  const alike = await db.findBy(StoredFile, { sha256: In(uploads.map(({ sha256 }) => sha256)) });
  const isSameFile = (id: string, { name, sha256 }: StoredFile): boolean =>
    alike.some((file) => file.id === id && file.name === name && file.sha256 === sha256);

  const earlier = (await usableDatasets(db)).find(
    (dataset) =>
      dataset.uploadIds.length === uploads.length &&
      dataset.uploadIds.every((id, index) => isSameFile(id, uploads[index])) &&
      isDeepStrictEqual(dataset.options, options) &&
      dataset.domain === (domain ?? dataset.domain) &&
      (dataset.provenance === "SYNTHETIC") === (synthetic || callsItselfSynthetic(dataset)),
  );
  const { id } = earlier ?? (await importDataset(lab, { ...options, uploadIds, kind: "RECORDS", domain, synthetic }));
  return { id, isNew: !earlier };
}
