import type { EntityManager } from "typeorm";
import { z } from "zod";
import { DOMAIN_RULES } from "../../core/domains/index.ts";
import { DEFAULT_PROTOCOL, PROTOCOL_NAMES } from "../../core/protocols.ts";
import { trainsTutors } from "../../core/recipes.ts";
import type { Domain } from "../../core/records.ts";
import { DEFAULT_RECIPE } from "../../seeds/recipes.ts";
import { Dataset } from "../datasets/dataset.ts";
import { nameSchema, requireRecords } from "../datasets/dataset-service.ts";
import type { PlacementInput } from "../executors/placement.ts";
import { found, Refusal, validated } from "../graphql/errors.ts";
import { JobGraph } from "../jobs/job-graph.ts";
import { cancelGroup, retryGroup } from "../jobs/job-group.ts";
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
    priorIds: z.array(z.uuid()).max(20).default([]),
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
  const recipe = await recipeNamed(db, domain, name ?? DEFAULT_RECIPE, "recipe");
  if (!trainsTutors(recipe.family)) return recipe;
  throw new Refusal("BAD_USER_INPUT", `The recipe "${recipe.name}" trains tutors, not simulators.`, "recipe");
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

export async function cancelExperiment(lab: Lab, id: string, by: string): Promise<Experiment> {
  await cancelGroup(lab, "experiment", await experimentById(lab.db, id), by);
  return experimentById(lab.db, id);
}

export async function retryExperiment(lab: Lab, id: string, by: string): Promise<Experiment> {
  await retryGroup(lab, "experiment", await experimentById(lab.db, id), by);
  return experimentById(lab.db, id);
}

export async function deleteExperiment(lab: Lab, id: string): Promise<void> {
  const { datasetId } = await experimentById(lab.db, id);
  await JobGraph.change(lab, datasetId, ({ db }) => db.delete(Experiment, id));
  await lab.files.sweep();
}
