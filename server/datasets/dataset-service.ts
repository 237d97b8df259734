import { randomUUID } from "node:crypto";
import type { EntityManager } from "typeorm";
import { z } from "zod";
import { importOptionsSchema } from "../../core/jobs/import.ts";
import { DOMAINS } from "../../core/records.ts";
import { identify } from "../../formats/identify.ts";
import { Experiment } from "../experiments/experiment.ts";
import { sourceFiles } from "../files/uploads.ts";
import { found, Refusal, validated } from "../graphql/errors.ts";
import type { Job } from "../jobs/job.ts";
import { JobGraph } from "../jobs/job-graph.ts";
import type { Lab } from "../lab.ts";
import { Dataset } from "./dataset.ts";

const MAX_FILES = 1000;
export const nameSchema = z.string().trim().min(1).max(200);
export const uploadIdsSchema = z
  .array(z.uuid())
  .min(1)
  .max(MAX_FILES)
  .transform((ids) => [...new Set(ids)]);
const sourceSchema = z.object({
  name: nameSchema.optional(),
  uploadIds: uploadIdsSchema,
  domain: z.enum(DOMAINS).optional(),
  synthetic: z.boolean().optional(),
});

export async function createDataset(
  lab: Lab,
  fields: Pick<Dataset, "name" | "domain" | "sourceKind" | "provenance" | "uploadIds" | "options">,
  alongside?: (db: EntityManager, job: Job) => Promise<void>,
): Promise<Dataset> {
  const id = randomUUID();
  return JobGraph.change(lab, id, async (graph) => {
    await graph.db.insert(Dataset, { ...fields, id });
    const job = await graph.add({ kind: "IMPORT", name: "Import", experimentId: null });
    await alongside?.(graph.db, job);
    return graph.db.findOneByOrFail(Dataset, { id });
  });
}

export async function importDataset(lab: Lab, input: object): Promise<Dataset> {
  const source = validated(sourceSchema, input);
  const options = validated(importOptionsSchema, input);
  const { uploadIds } = source;
  const { domain, kind: sourceKind } = await identify(await sourceFiles(lab, uploadIds), source.domain);
  // Viewers see the name, and an export's file name usually holds its player's.
  const name = source.name ?? `${domain} import of ${new Date().toISOString().slice(0, 16).replace("T", " ")} UTC`;
  return createDataset(lab, {
    name,
    domain,
    sourceKind,
    provenance: source.synthetic ? "SYNTHETIC" : "MEASURED",
    uploadIds,
    options,
  });
}

export async function renameDataset({ db }: Lab, id: string, name: string): Promise<Dataset> {
  await db.update(Dataset, id, validated(z.object({ name: nameSchema }), { name }));
  return found(await db.findOneBy(Dataset, { id }), "dataset");
}

export async function deleteDataset(lab: Lab, id: string): Promise<void> {
  const { uploadIds } = await JobGraph.change(lab, id, async ({ db }) => {
    const dataset = found(await db.findOneBy(Dataset, { id }), "dataset");
    const user = await db.findOneBy(Experiment, { datasetId: id });
    if (user) throw new Refusal("CONFLICT", `The experiment "${user.name}" uses this dataset. Delete that first.`);
    await db.delete(Dataset, id);
    return dataset;
  });
  await lab.files.sweep(uploadIds);
}
