import type { EntityManager } from "typeorm";
import { Experiment } from "../experiments/experiment.ts";
import { found } from "../graphql/errors.ts";
import { JobGraph } from "../jobs/job-graph.ts";
import { cancelGroup, retryGroup } from "../jobs/job-group.ts";
import type { Lab } from "../lab.ts";
import { Sweep } from "./sweep.ts";

export async function sweepById(db: EntityManager, id: string): Promise<Sweep> {
  return found(await db.findOneBy(Sweep, { id }), "sweep");
}

async function changeJobs(lab: Lab, id: string, by: string, change: typeof cancelGroup): Promise<Sweep> {
  const { datasetId } = await sweepById(lab.db, id);
  const experiments = await lab.db.findBy(Experiment, { sweepId: id });
  await change(lab, "sweep", { id: experiments.map((experiment) => experiment.id), datasetId }, by);
  return sweepById(lab.db, id);
}

export const cancelSweep = (lab: Lab, id: string, by: string): Promise<Sweep> => changeJobs(lab, id, by, cancelGroup);
export const retrySweep = (lab: Lab, id: string, by: string): Promise<Sweep> => changeJobs(lab, id, by, retryGroup);

export async function deleteSweep(lab: Lab, id: string): Promise<void> {
  const { datasetId } = await sweepById(lab.db, id);
  await JobGraph.change(lab, datasetId, ({ db }) => db.delete(Sweep, id));
  await lab.files.sweep();
}
