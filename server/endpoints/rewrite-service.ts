import type { EntityManager } from "typeorm";
import { z } from "zod";
import { DOMAIN_RULES } from "../../core/domains/index.ts";
import { type Estimate, estimate } from "../../core/endpoints/estimate.ts";
import { guidancePrompt, modeFor, type RewritePlan, USUAL_GUIDANCE_BYTES } from "../../core/endpoints/rewriting.ts";
import type { GuidedRecord } from "../../core/records.ts";
import type { Dataset } from "../datasets/dataset.ts";
import { createDataset, nameSchema } from "../datasets/dataset-service.ts";
import { readJsonLines } from "../files/json-lines.ts";
import { Refusal, validated } from "../graphql/errors.ts";
import { GuidanceMode } from "../guidance-modes/guidance-mode.ts";
import type { Lab } from "../lab.ts";
import { studentsOf } from "../students/student-service.ts";
import { endpointNamed, openAccount, spendingCapSchema, usableEndpoint } from "./endpoint-service.ts";
import { GuidanceRewrite } from "./guidance-rewrite.ts";
import { evenlySpaced, importedDataset, SAMPLED_STUDENTS, sampleOfKind } from "./sampling.ts";

export const DEFAULT_POOL_RECORDS = 5000;

const rewriteSchema = z.object({
  datasetId: z.uuid(),
  endpoint: z.string(),
  spendingCap: spendingCapSchema.optional(),
  name: nameSchema.optional(),
  modes: z.array(z.string()).min(1).max(100).optional(),
  poolRecords: z.int().min(0).max(1_000_000).default(DEFAULT_POOL_RECORDS),
});
type RewriteRequest = z.infer<typeof rewriteSchema>;

async function planOf(db: EntityManager, { domain }: Dataset, request: RewriteRequest): Promise<RewritePlan> {
  const known = await db.findBy(GuidanceMode, { domain });
  const keys = known.map(({ key }) => key);
  const modes = [...new Set(request.modes ?? keys)].map((key) => {
    const mode = known.find((each) => each.key === key);
    if (mode) return { key, description: mode.description, statesAnswer: mode.statesAnswer };
    throw new Refusal("NOT_FOUND", `This domain has no mode "${key}". It has: ${keys.join(", ")}.`, "modes");
  });
  return { modes, dealsModes: request.modes !== undefined, poolRecords: request.poolRecords };
}

/** The students' sets that hold guided records. */
async function guidedSplits(db: EntityManager, datasetId: string): Promise<NonNullable<Dataset["pool"]>[]> {
  const splits = (await studentsOf(db, datasetId)).flatMap(({ train, test }) => [train, test]);
  const guided = splits.filter((split) => split.guided > 0);
  if (guided.length === 0) throw new Refusal("CONFLICT", "This dataset's students have no guided records.");
  return guided;
}

export async function rewriteGuidance(lab: Lab, input: object): Promise<Dataset> {
  const request = validated(rewriteSchema, input);
  const endpoint = usableEndpoint(lab, request.endpoint, request.spendingCap);
  const original = await importedDataset(lab, request.datasetId);
  await guidedSplits(lab.db, original.id);
  const plan = await planOf(lab.db, original, request);
  const { domain, provenance, options } = original;
  const name = request.name ?? `${original.name}, guidance by ${endpoint.name}`;
  return createDataset(
    lab,
    { name, domain, provenance, options, sourceKind: "rewritten", uploadIds: [] },
    async (db, job) => {
      await db.insert(GuidanceRewrite, { datasetId: job.datasetId, originalId: original.id, plan });
      await openAccount(db, job, endpoint, request.spendingCap);
    },
  );
}

export async function estimateRewrite(lab: Lab, input: object): Promise<Estimate> {
  const request = validated(rewriteSchema, input);
  const endpoint = endpointNamed(lab, request.endpoint);
  const original = await importedDataset(lab, request.datasetId);
  const plan = await planOf(lab.db, original, request);
  const splits = await guidedSplits(lab.db, original.id);

  const records: GuidedRecord<unknown>[] = [];
  for (const { file } of evenlySpaced(splits, SAMPLED_STUDENTS)) {
    records.push(...sampleOfKind(await readJsonLines(lab.files, file), "guided"));
  }
  const inPool = Math.min(original.pool?.guided ?? 0, plan.poolRecords);
  const weight = splits.reduce((sum, { guided }) => sum + guided, inPool) / records.length;
  const samples = records.flatMap((record, index) => {
    const mode = modeFor(plan, record, index);
    if (!mode) return [];
    const prompt = guidancePrompt(DOMAIN_RULES[original.domain], record, mode);
    return [{ prompt, answerBytes: USUAL_GUIDANCE_BYTES, weight }];
  });
  return estimate(endpoint, samples);
}
