import type { EntityManager } from "typeorm";
import { z } from "zod";
import { DOMAIN_RULES } from "../../core/domains/index.ts";
import { DEFAULT_PROTOCOL, PROTOCOL_NAMES } from "../../core/protocols.ts";
import type { Domain } from "../../core/records.ts";
import { DEFAULT_RECIPE } from "../../seeds/recipes.ts";
import { Dataset } from "../datasets/dataset.ts";
import { nameSchema, requireRecords } from "../datasets/dataset-service.ts";
import type { PlacementInput } from "../executors/placement.ts";
import { found, Refusal, validated } from "../graphql/errors.ts";
import { Job } from "../jobs/job.ts";
import { JobGraph } from "../jobs/job-graph.ts";
import { cancel, isCancellable, isRetryable, retry } from "../jobs/job-service.ts";
import type { Lab } from "../lab.ts";
import type { Recipe } from "../recipes/recipe.ts";
import { recipeNamed } from "../recipes/recipe-service.ts";
import { Experiment } from "./experiment.ts";
import { planJobs } from "./plan.ts";

const questionSchema = z.string().trim().max(5000);
const launchSchema = z
  .object({
    datasetId: z.uuid(),
    name: nameSchema.optional(),
    question: questionSchema.default(""),
    recipe: z.string().optional(),
    train: z.boolean().default(true),
    protocol: z.enum(PROTOCOL_NAMES).default(DEFAULT_PROTOCOL),
    seed: z.int32().min(0).default(42),
  })
  .refine(({ recipe, train }) => train || !recipe, "Give a recipe or `train: false`, not both.");

/** Null where nothing is to be trained. */
async function recipeFor(
  db: EntityManager,
  domain: Domain,
  name: string | undefined,
  train: boolean,
): Promise<Recipe | null> {
  const { trained } = DOMAIN_RULES[domain];
  if (!name && (!train || !trained.studentsim)) return null;
  return recipeNamed(db, domain, name ?? DEFAULT_RECIPE, "recipe");
}

export async function launchExperiment(
  lab: Lab,
  input: { datasetId: string; placement?: PlacementInput | null },
  isDemo = false,
): Promise<Experiment> {
  const { name, recipe: recipeName, train, ...fields } = validated(launchSchema, input);
  const { id } = await JobGraph.change(lab, fields.datasetId, async (graph) => {
    const { db } = graph;
    const dataset = found(await db.findOneBy(Dataset, { id: fields.datasetId }), "dataset");
    requireRecords(dataset);
    const recipe = await recipeFor(db, dataset.domain, recipeName, train);
    const training = { recipeName: recipe?.name ?? null, settings: recipe?.settings ?? null };
    const title = name ?? (recipe ? `${dataset.name}, ${recipe.name}` : dataset.name);
    const experiment = await db.save(db.create(Experiment, { ...fields, ...training, name: title, isDemo }));
    await planJobs(lab, graph, experiment, dataset.domain, input.placement);
    return experiment;
  });
  return experimentById(lab.db, id);
}

async function experimentById(db: EntityManager, id: string): Promise<Experiment> {
  return found(await db.findOneBy(Experiment, { id }), "experiment");
}

export async function updateExperiment({ db }: Lab, id: string, input: object): Promise<Experiment> {
  const changes = validated(z.object({ name: nameSchema.optional(), question: questionSchema.optional() }), input);
  if (changes.name !== undefined || changes.question !== undefined) await db.update(Experiment, id, changes);
  return experimentById(db, id);
}

/** The import is cancelled too, unless another experiment waits for it. */
export async function cancelExperiment(lab: Lab, id: string, by: string): Promise<Experiment> {
  const { datasetId } = await experimentById(lab.db, id);
  await JobGraph.change(lab, datasetId, async (graph) => {
    const open = (await graph.db.findBy(Job, { datasetId })).filter(isCancellable);
    const isShared = open.some(({ experimentId }) => experimentId !== null && experimentId !== id);
    const jobs = open.filter((job) => job.experimentId === id || (job.kind === "IMPORT" && !isShared));
    if (jobs.length === 0) throw new Refusal("CONFLICT", "This experiment has no unfinished job.");
    for (const job of jobs) await cancel(graph, job, by);
  });
  return experimentById(lab.db, id);
}

export async function retryExperiment(lab: Lab, id: string, by: string): Promise<Experiment> {
  const { datasetId } = await experimentById(lab.db, id);
  await JobGraph.change(lab, datasetId, async (graph) => {
    const jobs = (await graph.db.findBy(Job, [{ experimentId: id }, { datasetId, kind: "IMPORT" }])).filter(
      isRetryable,
    );
    if (jobs.length === 0) throw new Refusal("CONFLICT", "This experiment has no failed or cancelled job.");
    for (const job of jobs) await retry(graph, job, by);
  });
  return experimentById(lab.db, id);
}

export async function deleteExperiment(lab: Lab, id: string): Promise<void> {
  const { datasetId } = await experimentById(lab.db, id);
  await JobGraph.change(lab, datasetId, ({ db }) => db.delete(Experiment, id));
  await lab.files.sweep();
}
