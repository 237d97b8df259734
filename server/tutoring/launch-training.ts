import type { EntityManager } from "typeorm";
import { z } from "zod";
import type { Endpoint } from "../../core/endpoints/endpoint.ts";
import { trainsTutors } from "../../core/recipes.ts";
import { type ConditionName, GPT, isGated, NO_RL, STUDENTSIM } from "../../core/tutoring/conditions.ts";
import type { ModelTutorRecipe } from "../../core/tutoring/language-model/recipe.ts";
import type { TutorRecipe } from "../../core/tutoring/recipe.ts";
import { DEFAULT_TUTOR_RECIPE } from "../../seeds/tutor-recipes.ts";
import { Adapter } from "../adapters/adapter.ts";
import { Dataset } from "../datasets/dataset.ts";
import { nameSchema } from "../datasets/dataset-service.ts";
import { openAccount, spendingCapSchema, usableEndpoint } from "../endpoints/endpoint-service.ts";
import { type Placement, type PlacementInput, placementFor } from "../executors/placement.ts";
import { Experiment } from "../experiments/experiment.ts";
import { found, Refusal, validated } from "../graphql/errors.ts";
import { Job } from "../jobs/job.ts";
import { JobGraph } from "../jobs/job-graph.ts";
import type { JobKind } from "../jobs/job-kind.ts";
import type { Lab } from "../lab.ts";
import { recipeNamed } from "../recipes/recipe-service.ts";
import { TutorCondition } from "./tutor-condition.ts";
import { TutorTraining } from "./tutor-training.ts";

const launchSchema = z.object({
  experimentId: z.uuid(),
  name: nameSchema.optional(),
  recipe: z.string().default(DEFAULT_TUTOR_RECIPE),
  adapterId: z.uuid().optional(),
  endpoint: z.string().optional(),
  judge: z.string().optional(),
  spendingCap: spendingCapSchema.optional(),
  seed: z.int32().min(0).optional(),
});

interface Means {
  /** The job that trains the simulator. */
  simulatorJob: Job;
  /** For work that has no use for a GPU, for the simulator alone, and for the tutor. */
  placements: Record<"cpu" | "simulator" | "tutor", Placement>;
  endpoint?: Endpoint;
  judge?: Endpoint;
  spendingCap?: number;
}

async function simulatorOf(
  db: EntityManager,
  { id: experimentId, settings }: Experiment,
  adapterId?: string,
): Promise<{ job: Job; isLanguageModel: boolean }> {
  if (adapterId) {
    const adapter = found(await db.findOneBy(Adapter, { id: adapterId, experimentId }), "adapter of this experiment");
    if (adapter.kind === "NAIVE") throw new Refusal("BAD_USER_INPUT", "naive reads no guidance.", "adapterId");
    return { job: await db.findOneByOrFail(Job, { id: adapter.jobId }), isLanguageModel: adapter.baseModel !== null };
  }
  const job = await db.findOneBy(Job, { experimentId, kind: "TRAIN_POOLED" });
  if (job) return { job, isLanguageModel: "baseModel" in (settings ?? {}) };
  throw new Refusal("BAD_USER_INPUT", "This experiment trains no simulator. Name one of its adapters.", "adapterId");
}

function placementsOf(
  lab: Lab,
  request: PlacementInput | null | undefined,
  { minimumGpus }: Partial<ModelTutorRecipe>,
  isLanguageModel: boolean,
): Means["placements"] {
  const tutor = placementFor(lab, request, minimumGpus ?? (isLanguageModel ? 0 : undefined));
  const simulator = { ...tutor, gpus: isLanguageModel ? Math.min(tutor.gpus, 1) : 0 };
  return { cpu: { ...tutor, gpus: 0 }, simulator, tutor: minimumGpus === undefined ? simulator : tutor };
}

async function planJobs(graph: JobGraph, training: TutorTraining, imported: Job, means: Means): Promise<void> {
  const { id: tutorTrainingId, experimentId, settings } = training;
  const { simulatorJob, placements, endpoint, judge, spendingCap } = means;
  const add = (kind: JobKind, name: string, placement: Placement, after: Job[]): Promise<Job> =>
    graph.add({ kind, name, experimentId, tutorTrainingId, ...placement }, after);

  const scored = await add("SCORE_POSITIONS", "Score positions", placements.cpu, [imported]);
  const gates = isGated(STUDENTSIM, settings)
    ? await add("TRAIN_GATES", "Train gates", placements.simulator, [scored, simulatorJob])
    : undefined;
  if (gates && judge) await openAccount(graph.db, gates, judge, spendingCap);
  const rewarding = gates ?? simulatorJob;
  const start = await add("FIT_TUTOR", `Train ${NO_RL}`, "baseModel" in settings ? placements.tutor : placements.cpu, [
    scored,
  ]);
  const auditor = await add("TRAIN_AUDITOR", "Train auditor", placements.cpu, [imported]);

  const conditions: ConditionName[] = endpoint ? [NO_RL, GPT, STUDENTSIM] : [NO_RL, STUDENTSIM];
  const checking = { ...placements.tutor, gpus: Math.min(placements.tutor.gpus, 1) };
  for (const name of conditions) {
    const trained =
      name === NO_RL ? start : await add("REINFORCE_TUTOR", `Train ${name}`, placements.tutor, [start, rewarding]);
    if (endpoint && name === GPT) await openAccount(graph.db, trained, endpoint, spendingCap);
    const checked = await add("CHECK_TUTOR", `Check ${name}`, checking, [trained, rewarding, auditor]);
    const jobs = { trainJobId: trained.id, checkJobId: checked.id };
    await graph.db.insert(TutorCondition, { trainingId: tutorTrainingId, name, ...jobs });
  }
}

/** The experiment's own jobs may still be running. */
export async function launchTutorTraining(
  lab: Lab,
  input: { experimentId: string; recipe?: string | null; placement?: PlacementInput | null },
  isDemo = false,
): Promise<string> {
  const { experimentId, adapterId, spendingCap, ...asked } = validated(launchSchema, input);
  const experiment = found(await lab.db.findOneBy(Experiment, { id: experimentId }), "experiment");
  const [endpoint, judge] = [asked.endpoint, asked.judge].map((name) =>
    name === undefined ? undefined : usableEndpoint(lab, name, spendingCap),
  );
  const { datasetId } = experiment;

  return JobGraph.change(lab, datasetId, async (graph) => {
    const { db } = graph;
    const { domain } = await db.findOneByOrFail(Dataset, { id: datasetId });
    if (domain !== "chess") throw new Refusal("BAD_USER_INPUT", "Tutors are trained for chess only.", "experimentId");
    const recipe = await recipeNamed(db, domain, asked.recipe, "recipe");
    if (!trainsTutors(recipe.family)) {
      throw new Refusal("BAD_USER_INPUT", `The recipe "${recipe.name}" trains simulators, not tutors.`, "recipe");
    }
    const settings = recipe.settings as TutorRecipe;
    if (judge && !isGated(STUDENTSIM, settings)) {
      throw new Refusal("BAD_USER_INPUT", "The recipe has no gates for a judge to label.", "judge");
    }
    const { job: simulatorJob, isLanguageModel } = await simulatorOf(db, experiment, adapterId);
    const placements = placementsOf(lab, input.placement, settings, isLanguageModel);
    const seed = asked.seed ?? experiment.seed;
    const name = asked.name ?? `${recipe.name}, seed ${seed}`;
    const fields = { experimentId, adapterId, name, recipeName: recipe.name, settings, seed, isDemo };
    const training = await db.save(db.create(TutorTraining, { ...fields, endpoint: endpoint?.name }));
    const imported = await db.findOneByOrFail(Job, { datasetId, kind: "IMPORT" });
    await planJobs(graph, training, imported, { simulatorJob, placements, endpoint, judge, spendingCap });
    return training.id;
  });
}
