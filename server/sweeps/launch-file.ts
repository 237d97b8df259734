import { axesOf, type Description, isSweep } from "../../core/experiments/description.ts";
import { ExperimentFile } from "../../core/experiments/experiment-file.ts";
import { describePoint, pointsOf } from "../../core/experiments/grid.ts";
import { Dataset } from "../datasets/dataset.ts";
import type { PlacementInput } from "../executors/placement.ts";
import { Experiment } from "../experiments/experiment.ts";
import {
  addExperiment,
  DEFAULT_SEED,
  deleteExperiment,
  experimentById,
  type LaunchInput,
} from "../experiments/experiment-service.ts";
import { found, Refusal } from "../graphql/errors.ts";
import { JobGraph } from "../jobs/job-graph.ts";
import type { Lab } from "../lab.ts";
import { launchTutorTraining } from "../tutoring/launch-training.ts";
import { datasetFrom, findDatasetId, findPriorIds } from "./find-data.ts";
import { Sweep } from "./sweep.ts";
import { deleteSweep, sweepById } from "./sweep-service.ts";
import { experimentYaml, sweepYaml } from "./write-file.ts";

/** Leaves room in an experiment's name for its point. */
const MAX_NAME_PART = 99;

export interface Launched {
  experiment: Experiment | null;
  sweep: Sweep | null;
}

interface LaunchOptions {
  changes?: string[] | null;
  placement?: PlacementInput | null;
}

interface FileLaunch extends LaunchOptions {
  text: string;
  fileName?: string | null;
  uploadIds?: string[] | null;
}

/** Turns a refusal of one of the launch's arguments into a fault at the line that gave it. */
function placed(file: ExperimentFile, error: unknown, section?: string): unknown {
  if (!(error instanceof Refusal)) return error;
  const field = String(error.extensions.field ?? "");
  const [key, ...rest] = (section ?? field).replace("priorIds", "priors").split(".");
  const isSwept = key === "settings" && rest[0] in (file.description.sweep ?? {});
  const path = [isSwept ? "sweep" : key, ...rest];
  return file.faultAt(path[0] in file.description ? path : [], error.message.replace(`${field}: `, ""));
}

/** A point's seeds come together, so that points finish one by one. */
async function addSweep(
  lab: Lab,
  graph: JobGraph,
  description: Description,
  shared: LaunchInput,
): Promise<Experiment[]> {
  const { db } = graph;
  const { datasetId } = shared;
  const axes = axesOf(description);
  const { seed = DEFAULT_SEED, seeds = [seed], question = "" } = description;
  const varied = axes.map(({ setting }) => setting).join(", ") || "seeds";
  const name = description.name ?? `Sweep over ${varied}`;
  const { id: sweepId } = await db.save(db.create(Sweep, { name, question, datasetId, axes, seeds }));
  const experiments: Experiment[] = [];
  for (const point of pointsOf(axes)) {
    for (const seed of seeds) {
      const title = [name, describePoint({ ...point, seed })].map((part) => part.slice(0, MAX_NAME_PART)).join(": ");
      const input = { ...shared, name: title, seed, settings: { ...description.settings, ...point } };
      experiments.push(await addExperiment(lab, graph, input, { sweepId }));
    }
  }
  return experiments;
}

async function launchOn(
  lab: Lab,
  file: ExperimentFile,
  datasetId: string,
  placement?: PlacementInput | null,
): Promise<Launched> {
  const { description } = file;
  const { priors, tutors, reuse = true } = description;
  const priorIds = priors && (await findPriorIds(lab.db, priors));
  const shared = { ...description, datasetId, priorIds, reuse, placement };
  const experiments = await JobGraph.change(lab, datasetId, async (graph) =>
    isSweep(description) ? addSweep(lab, graph, description, shared) : [await addExperiment(lab, graph, shared)],
  );
  const [{ id, sweepId }] = experiments;
  try {
    for (const { id: experimentId } of tutors ? experiments : []) {
      await launchTutorTraining(lab, { experimentId, recipe: typeof tutors === "string" ? tutors : null, placement });
    }
  } catch (error) {
    await (sweepId ? deleteSweep(lab, sweepId) : deleteExperiment(lab, id));
    throw placed(file, error, "tutors");
  }
  if (sweepId) return { experiment: null, sweep: await sweepById(lab.db, sweepId) };
  return { experiment: await experimentById(lab.db, id), sweep: null };
}

async function dataOf(lab: Lab, file: ExperimentFile, uploadIds: string[]): Promise<{ id: string; isNew: boolean }> {
  const { data } = file.description;
  if (!data) throw file.faultAt(["data"], "give `dataset` or `files`, or choose a dataset for this launch");
  const { dataset, files = [] } = data;
  if (files.length !== uploadIds.length) {
    throw file.faultAt(["data", "files"], `${files.length} are listed, and ${uploadIds.length} were uploaded`);
  }
  if (dataset) return { id: await findDatasetId(lab.db, dataset), isNew: false };
  return datasetFrom(lab, data, uploadIds).catch((error) => Promise.reject(placed(file, error, "data")));
}

/** Launches all of it or nothing. A refusal leaves the uploads, so that a mended file can use them. */
export async function launchFile(lab: Lab, launch: FileLaunch): Promise<Launched> {
  const file = new ExperimentFile(launch.text, launch.fileName ?? "The file", launch.changes ?? []);
  const uploadIds = launch.uploadIds ?? [];
  const refuse = (error: unknown): Promise<never> => Promise.reject(placed(file, error));
  const { id, isNew } = await dataOf(lab, file, uploadIds).catch(refuse);
  const launched = await launchOn(lab, file, id, launch.placement).catch(async (error) => {
    if (isNew) await JobGraph.change(lab, id, ({ db }) => db.delete(Dataset, id));
    return refuse(error);
  });
  if (uploadIds.length > 0) await lab.files.sweep(uploadIds);
  return launched;
}

export async function cloneExperiment(lab: Lab, id: string, options: LaunchOptions): Promise<Launched> {
  const { db } = lab;
  const sweep = await db.findOneBy(Sweep, { id });
  const text = await (sweep
    ? sweepYaml(db, sweep)
    : experimentYaml(db, found(await db.findOneBy(Experiment, { id }), "experiment or sweep")));
  return launchFile(lab, { ...options, text, fileName: "The clone" });
}
