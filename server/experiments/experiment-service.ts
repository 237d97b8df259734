import type { EntityManager } from "typeorm";
import { z } from "zod";
import { SYSTEMS, type SystemName } from "../../core/systems.ts";
import { DEFAULT_RECIPE } from "../../seeds/recipes.ts";
import { Dataset } from "../datasets/dataset.ts";
import { nameSchema } from "../datasets/dataset-service.ts";
import { EvaluationRun } from "../evaluations/evaluation-run.ts";
import { found, Refusal, validated } from "../graphql/errors.ts";
import { Job } from "../jobs/job.ts";
import { JobGraph } from "../jobs/job-graph.ts";
import { cancel, isCancellable, isRetryable, retry } from "../jobs/job-service.ts";
import type { Lab } from "../lab.ts";
import { recipeNamed } from "../recipes/recipe-service.ts";
import { Simulator } from "../simulators/simulator.ts";
import { Experiment } from "./experiment.ts";

const questionSchema = z.string().trim().max(5000);
const launchSchema = z.object({
  datasetId: z.uuid(),
  name: nameSchema.optional(),
  question: questionSchema.default(""),
  recipe: z.string().default(DEFAULT_RECIPE),
  seed: z.int32().min(0).default(42),
});

async function planJobs(graph: JobGraph, { id: experimentId, seed }: Experiment, dataset: Dataset): Promise<void> {
  const { db } = graph;
  const imported = await db.findOneByOrFail(Job, { datasetId: dataset.id, kind: "IMPORT" });
  const pooled = await graph.add({ kind: "TRAIN_POOLED", name: "Train pooled", experimentId }, [imported]);
  const naive = await graph.add({ kind: "TRAIN_NAIVE", name: "Train naive", experimentId }, [imported]);
  const students = await graph.add({ kind: "TRAIN_STUDENTS", name: "Train students", experimentId }, [pooled]);
  const trainedBy: Record<SystemName, Job> = { studentsim: students, pooled, "wrong-student": students, naive };

  for (const name of Object.keys(SYSTEMS) as SystemName[]) {
    const job = await graph.add({ kind: "EVALUATE", name: `Evaluate ${name}`, experimentId }, [trainedBy[name]]);
    const simulator = await db.save(
      db.create(Simulator, { experimentId, name, description: SYSTEMS[name], family: "COMPACT" }),
    );
    const { provenance } = dataset;
    await db.insert(EvaluationRun, {
      name,
      experimentId,
      simulatorId: simulator.id,
      jobId: job.id,
      provenance,
      protocol: "exact-move",
      seed,
    });
  }
}

export async function launchExperiment(lab: Lab, input: object, isDemo = false): Promise<Experiment> {
  const { datasetId, name, question, recipe, seed } = validated(launchSchema, input);
  const { name: recipeName, settings } = await recipeNamed(lab.db, recipe, "recipe");
  const { id } = await JobGraph.change(lab, datasetId, async (graph) => {
    const dataset = found(await graph.db.findOneBy(Dataset, { id: datasetId }), "dataset");
    const fields = {
      name: name ?? `${dataset.name}, ${recipeName}`,
      question,
      datasetId,
      recipeName,
      settings,
      seed,
      isDemo,
    };
    const experiment = await graph.db.save(graph.db.create(Experiment, fields));
    await planJobs(graph, experiment, dataset);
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
