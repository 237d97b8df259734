/** New records make a new version of a dataset, and leave what was trained on the old one stale. */
import type { EntityManager } from "typeorm";
import { z } from "zod";
import { onDataset } from "../../core/experiments/experiment-file.ts";
import { importOptionsSchema } from "../../core/jobs/import.ts";
import { identify } from "../../formats/identify.ts";
import { refuseErased } from "../erasure/tombstones.ts";
import { Experiment } from "../experiments/experiment.ts";
import type { StoredFile } from "../files/stored-file.ts";
import { findUploads, sourceFiles } from "../files/uploads.ts";
import { found, Refusal, validated } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { accountsOf, copyAccounts } from "../lichess/lichess-account.ts";
import { cloneExperiment } from "../sweeps/launch-file.ts";
import { Dataset } from "./dataset.ts";
import { createDataset, uploadIdsSchema } from "./dataset-service.ts";
import { importedVersions, nextVersionOf, survivingUploads } from "./succession.ts";

/** Leaves room in a name for the version's number. */
const MAX_STEM_LENGTH = 180;

const additionSchema = z.object({
  uploadIds: uploadIdsSchema,
  studentNames: importOptionsSchema.shape.studentNames,
  replace: z.boolean().default(false),
});

/** Only the lab's own split can be made again with more records. */
export const takesVersions = ({ kind, sourceKind }: Dataset): boolean => kind === "RECORDS" && sourceKind === "files";

/** `successorId` is the version that is being made, if it is already stored. */
export async function requireGrowable(db: EntityManager, id: string, successorId = id): Promise<Dataset> {
  const dataset = found(await db.findOneBy(Dataset, { id }), "dataset");
  if (!takesVersions(dataset)) {
    throw new Refusal("CONFLICT", "Only a dataset that was split here, from games, answers or essays, has versions.");
  }
  if (!dataset.contentHash) throw new Refusal("CONFLICT", "The dataset's import has not succeeded.");
  const [latest] = await importedVersions(db, dataset);
  if (latest.id !== dataset.id) throw new Refusal("CONFLICT", `Add to version ${latest.version}, which is the latest.`);
  const underWay = await db.sql`
    SELECT 1 FROM jobs JOIN datasets ON datasets.id = jobs."datasetId"
    WHERE "seriesId" = ${dataset.seriesId} AND jobs.kind IN ('IMPORT', 'FETCH_GAMES') AND status IN ('QUEUED', 'RUNNING')
      AND (datasets.id = ${id} OR datasets.id <> ${successorId})`;
  if (underWay.length > 0)
    throw new Refusal("CONFLICT", "Records are being added already. Wait for that, or cancel it.");
  return dataset;
}

/** A version without the files that an erasure has deleted would quietly lack records. */
export async function intactUploads(db: EntityManager, dataset: Dataset): Promise<StoredFile[]> {
  const held = await survivingUploads(db, dataset);
  if (held.length === dataset.uploadIds.length) return held;
  const advice = "Add files that hold all the records, and have them replace the earlier ones.";
  throw new Refusal("CONFLICT", `An erasure has deleted some of this dataset's files. ${advice}`, "replace");
}

export async function addFiles(lab: Lab, datasetId: string, input: object): Promise<Dataset> {
  const { uploadIds, studentNames = [], replace } = validated(additionSchema, input);
  const dataset = await requireGrowable(lab.db, datasetId);
  await refuseErased(lab.db, dataset.domain, studentNames, "studentNames");
  const kept = replace ? [] : await intactUploads(lab.db, dataset);
  const hashes = new Set(kept.map(({ sha256 }) => sha256));
  const fresh = (await findUploads(lab.db, uploadIds)).filter(({ sha256 }) => !hashes.has(sha256));
  if (fresh.length === 0 && studentNames.length === 0) {
    throw new Refusal("CONFLICT", "The dataset was made from these files already.", "uploadIds");
  }
  const next = await nextVersionOf(
    lab.db,
    dataset,
    [...kept, ...fresh].map(({ id }) => id),
    studentNames,
  );
  await identify(await sourceFiles(lab, next.uploadIds), dataset.domain, dataset.options.columns);
  return createDataset(lab, next, async (db, { datasetId: successorId }) => {
    await db.sql`SELECT 1 FROM datasets WHERE id = ${datasetId} FOR NO KEY UPDATE`;
    await requireGrowable(db, datasetId, successorId);
    await copyAccounts(db, await accountsOf(db, datasetId), successorId);
  });
}

export async function retrainOnLatest(lab: Lab, experimentId: string): Promise<Experiment> {
  const experiment = found(await lab.db.findOneBy(Experiment, { id: experimentId }), "experiment");
  const dataset = await lab.db.findOneByOrFail(Dataset, { id: experiment.datasetId });
  const [latest] = await importedVersions(lab.db, dataset);
  if (!latest || latest.version <= dataset.version) throw new Refusal("CONFLICT", "Its dataset has no newer version.");
  const name = `${experiment.name.replace(/, version \d+$/, "").slice(0, MAX_STEM_LENGTH)}, version ${latest.version}`;
  const changes = [onDataset(latest.id), "tutors=", `name=${JSON.stringify(name)}`];
  return found((await cloneExperiment(lab, experimentId, { changes })).experiment, "experiment");
}
