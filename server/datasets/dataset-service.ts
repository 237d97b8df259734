import { randomUUID } from "node:crypto";
import type { EntityManager } from "typeorm";
import { z } from "zod";
import { importOptionsSchema } from "../../core/jobs/import.ts";
import { DOMAINS } from "../../core/records.ts";
import { ANSWER_LOG, identify } from "../../formats/identify.ts";
import { refuseErased } from "../erasure/tombstones.ts";
import { Experiment } from "../experiments/experiment.ts";
import { sourceFiles } from "../files/uploads.ts";
import { found, Refusal, validated } from "../graphql/errors.ts";
import type { Job } from "../jobs/job.ts";
import { JobGraph } from "../jobs/job-graph.ts";
import type { Lab } from "../lab.ts";
import { Tracing } from "../tracing/tracing.ts";
import { Dataset, DatasetKind, type NewDataset } from "./dataset.ts";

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
  kind: z.enum(DatasetKind).optional(),
  domain: z.enum(DOMAINS).optional(),
  synthetic: z.boolean().optional(),
});

const SPLIT_OPTIONS = ["studentCount", "studentNames", "trainRecords", "testRecords"] as const;
const USE_TRACING = "Trace knowledge on it: `studentsim-lab trace`, or Knowledge tracing in the app.";

/** Viewers see the name, and an export's file name usually holds its player's. */
export function defaultName(source: string): string {
  return `${source} import of ${new Date().toISOString().slice(0, 16).replace("T", " ")} UTC`;
}

/** For whatever needs a pool and students. */
export function requireRecords({ kind }: Dataset): void {
  if (kind === "RECORDS") return;
  throw new Refusal("BAD_USER_INPUT", `This dataset is an answer log, and has no records. ${USE_TRACING}`, "datasetId");
}

export async function createDataset(
  lab: Lab,
  fields: NewDataset,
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
  const files = await sourceFiles(lab, uploadIds);
  const identified = source.kind === "ANSWER_LOG" ? null : await identify(files, source.domain, options.columns);
  const isLog = identified?.isOnlyAnswerLog ?? true;
  if (isLog && source.kind === "RECORDS") {
    const lack = "it says right or wrong, and a simulator needs the answers themselves (map them with answer=HEADER)";
    throw new Refusal("BAD_USER_INPUT", `This is an answer log: ${lack}. ${USE_TRACING}`, "uploadIds");
  }
  const split = SPLIT_OPTIONS.find((key) => options[key] !== undefined);
  if (isLog && split) throw new Refusal("BAD_USER_INPUT", "An answer log is imported whole, and is not split.", split);
  const { domain, kind: sourceKind } = identified ?? ANSWER_LOG;
  await refuseErased(lab.db, domain, options.studentNames ?? [], "studentNames");
  return createDataset(lab, {
    name: source.name ?? defaultName(isLog ? "answer log" : domain),
    kind: isLog ? "ANSWER_LOG" : "RECORDS",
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
    const tracing = await db.findOneBy(Tracing, { datasetId: id });
    if (tracing) throw new Refusal("CONFLICT", `The tracing "${tracing.name}" uses this dataset. Delete that first.`);
    await db.delete(Dataset, id);
    return dataset;
  });
  await lab.files.sweep(uploadIds);
}
