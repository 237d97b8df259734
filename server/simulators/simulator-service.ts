import type { EntityManager } from "typeorm";
import { Dataset } from "../datasets/dataset.ts";
import { EvaluationRun } from "../evaluations/evaluation-run.ts";
import type { Placement } from "../executors/placement.ts";
import { Experiment } from "../experiments/experiment.ts";
import { found, Refusal } from "../graphql/errors.ts";
import type { Provenance } from "../graphql/provenance.ts";
import { Job } from "../jobs/job.ts";
import { JobGraph } from "../jobs/job-graph.ts";
import type { Lab } from "../lab.ts";
import { Simulator } from "./simulator.ts";

export type SimulatorFields = Pick<Simulator, "name" | "description" | "family" | "inputs" | "spec">;

const MAX_SIMULATORS = 50;

/** Call it inside `JobGraph.change`, whose lock keeps the name free. */
export async function createSimulator(
  db: EntityManager,
  experimentId: string,
  fields: SimulatorFields,
): Promise<Simulator> {
  const names = (await db.findBy(Simulator, { experimentId })).map(({ name }) => name);
  if (names.includes(fields.name))
    throw new Refusal("CONFLICT", `This experiment has a simulator called "${fields.name}".`, "name");
  if (names.length >= MAX_SIMULATORS)
    throw new Refusal("CONFLICT", `An experiment can have ${MAX_SIMULATORS} simulators at most.`);
  return db.save(db.create(Simulator, { ...fields, experimentId }));
}

/** Makes the simulator with its run, and the job that carries the run out once `after` has succeeded. */
export async function planEvaluation(
  graph: JobGraph,
  { id: experimentId, datasetId, protocol, seed }: Experiment,
  fields: SimulatorFields,
  after: Job,
  { provenance = "MEASURED", placement }: { provenance?: Provenance; placement?: Placement } = {},
): Promise<EvaluationRun> {
  const { db } = graph;
  const { id: simulatorId, name } = await createSimulator(db, experimentId, fields);
  const { id: jobId } = await graph.add({ kind: "EVALUATE", name: `Evaluate ${name}`, experimentId, ...placement }, [
    after,
  ]);
  const isSynthetic = await db.existsBy(Dataset, { id: datasetId, provenance: "SYNTHETIC" });
  const run = {
    name,
    experimentId,
    simulatorId,
    jobId,
    protocol,
    seed,
    provenance: isSynthetic ? "SYNTHETIC" : provenance,
  } as const;
  const { id } = await db.save(db.create(EvaluationRun, run));
  return db.findOneByOrFail(EvaluationRun, { id });
}

interface AddOptions {
  provenance?: Provenance;
  placement?: Placement;
  /** Runs in the same transaction, so the job cannot start without what this stores. */
  alongside?(db: EntityManager, job: Job): Promise<void>;
}

/** Adds a simulator that needs no training to an experiment. */
export async function addSimulator(
  lab: Lab,
  experimentId: string,
  fields: SimulatorFields,
  { alongside, ...options }: AddOptions = {},
): Promise<EvaluationRun> {
  const experiment = found(await lab.db.findOneBy(Experiment, { id: experimentId }), "experiment");
  return JobGraph.change(lab, experiment.datasetId, async (graph) => {
    const imported = await graph.db.findOneByOrFail(Job, { datasetId: experiment.datasetId, kind: "IMPORT" });
    const run = await planEvaluation(graph, experiment, fields, imported, options);
    await alongside?.(graph.db, await graph.find(found(run.jobId, "job")));
    return run;
  });
}

export async function removeSimulator(lab: Lab, id: string): Promise<void> {
  const { spec, experimentId } = found(await lab.db.findOneBy(Simulator, { id }), "simulator");
  if (spec?.kind === "compact" || spec?.kind === "baseline" || spec?.kind === "prior")
    throw new Refusal("CONFLICT", "A compact simulator or a baseline cannot be removed.");
  const { datasetId } = await lab.db.findOneByOrFail(Experiment, { id: experimentId });
  await JobGraph.change(lab, datasetId, async ({ db }) => {
    await db.sql`DELETE FROM jobs WHERE id IN (SELECT "jobId" FROM evaluation_runs WHERE "simulatorId" = ${id})`;
    await db.delete(Simulator, id);
  });
  await lab.files.sweep();
}
