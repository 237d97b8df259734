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
import { Job } from "../jobs/job.ts";
import { JobGraph } from "../jobs/job-graph.ts";
import { cancelGroup, retryGroup } from "../jobs/job-group.ts";
import type { Lab } from "../lab.ts";
import type { Recipe } from "../recipes/recipe.ts";
import { recipeNamed, settingsWith } from "../recipes/recipe-service.ts";
import { Sweep } from "../sweeps/sweep.ts";
import { Experiment } from "./experiment.ts";
import { planJobs } from "./plan.ts";

export const DEFAULT_SEED = 42;

const questionSchema = z.string().trim().max(5000);
const launchSchema = z
  .object({
    datasetId: z.uuid(),
    name: nameSchema.optional(),
    question: questionSchema.default(""),
    recipe: z.string().optional(),
    train: z.boolean().default(true),
    settings: z.record(z.string(), z.unknown()).default({}),
    simulators: z.array(nameSchema).min(1).optional(),
    reuse: z.boolean().default(false),
    priorIds: z.array(z.uuid()).max(20).default([]),
    protocol: z.enum(PROTOCOL_NAMES).default(DEFAULT_PROTOCOL),
    seed: z.int32().min(0).default(DEFAULT_SEED),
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

export interface LaunchInput {
  datasetId: string;
  placement?: PlacementInput | null;
}

/** `graph` must be that of the input's dataset. */
export async function addExperiment(
  lab: Lab,
  graph: JobGraph,
  input: LaunchInput,
  belonging: Partial<Pick<Experiment, "isDemo" | "sweepId">> = {},
): Promise<Experiment> {
  const { db } = graph;
  const { name, recipe: recipeName, train, settings, simulators, reuse, ...fields } = validated(launchSchema, input);
  const dataset = found(await db.findOneBy(Dataset, { id: fields.datasetId }), "dataset");
  requireRecords(dataset);
  const recipe = await recipeFor(db, dataset.domain, recipeName, train);
  const [setting] = Object.keys(settings);
  if (setting && !recipe) throw new Refusal("BAD_USER_INPUT", "There is no recipe to change.", `settings.${setting}`);
  const experiment = await db.save(
    db.create(Experiment, {
      ...fields,
      ...belonging,
      name: name ?? (recipe ? `${dataset.name}, ${recipe.name}` : dataset.name),
      recipeName: recipe?.name ?? null,
      settings: recipe && settingsWith(recipe, settings),
      simulatorNames: simulators ?? null,
    }),
  );
  await planJobs(lab, graph, experiment, dataset.domain, input.placement);
  if (reuse) await db.update(Job, { experimentId: experiment.id }, { mayReuse: true });
  return experiment;
}

export async function launchExperiment(lab: Lab, input: LaunchInput, isDemo = false): Promise<Experiment> {
  const { datasetId } = validated(launchSchema, input);
  const { id } = await JobGraph.change(lab, datasetId, (graph) => addExperiment(lab, graph, input, { isDemo }));
  return experimentById(lab.db, id);
}

export async function experimentById(db: EntityManager, id: string): Promise<Experiment> {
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
  const { datasetId, sweepId } = await experimentById(lab.db, id);
  await JobGraph.change(lab, datasetId, async ({ db }) => {
    await db.delete(Experiment, id);
    if (sweepId && !(await db.existsBy(Experiment, { sweepId }))) await db.delete(Sweep, sweepId);
  });
  await lab.files.sweep();
}
