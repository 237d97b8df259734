import type { EntityManager } from "typeorm";
import { z } from "zod";
import type { OnnxModelSpec } from "../../core/serving/onnx-model.ts";
import { Adapter } from "../adapters/adapter.ts";
import { warningFor } from "../commands/adapter-sources.ts";
import { nameSchema } from "../datasets/dataset-service.ts";
import { EvaluationRun } from "../evaluations/evaluation-run.ts";
import { type PlacementInput, placementFor } from "../executors/placement.ts";
import { Experiment } from "../experiments/experiment.ts";
import { found, Refusal, validated } from "../graphql/errors.ts";
import { Job } from "../jobs/job.ts";
import { JobGraph } from "../jobs/job-graph.ts";
import type { Lab } from "../lab.ts";
import { planModelEvaluation } from "../language-models/plan.ts";
import { Simulator } from "../simulators/simulator.ts";
import { OnnxModel } from "./onnx-model.ts";

/** Null unless the simulator runs on PyTorch here, and its base model is known. `trained` are its experiment's. */
export function exportableModel({ spec }: Simulator, trained: Adapter[]): string | null {
  if (spec?.kind !== "language-model" || spec.onnxModelId) return null;
  return spec.baseModel ?? trained.find(({ jobId }) => jobId === spec.adapters?.jobId)?.baseModel ?? null;
}

export async function onnxModelSpec(db: EntityManager, id: string): Promise<OnnxModelSpec> {
  const { baseModel, files } = found(await db.findOneBy(OnnxModel, { id }), "ONNX model");
  if (!files) throw new Refusal("CONFLICT", `The export of ${baseModel} has not succeeded.`);
  return { baseModel, files };
}

/** An experiment exports each base model once. */
async function planExport(
  lab: Lab,
  graph: JobGraph,
  { experimentId, baseModel }: Pick<OnnxModel, "experimentId" | "baseModel">,
  placement?: PlacementInput | null,
): Promise<OnnxModel> {
  const { db } = graph;
  const earlier = await db.findOneBy(OnnxModel, { experimentId, baseModel });
  if (earlier) return earlier;
  const fields = { kind: "EXPORT_ONNX", name: `Export ${baseModel} to ONNX`, experimentId } as const;
  const { id: jobId } = await graph.add({ ...fields, ...placementFor(lab, placement) });
  return db.save(db.create(OnnxModel, { experimentId, baseModel, jobId, files: null }));
}

export async function exportOnnx(
  lab: Lab,
  experimentId: string,
  wanted?: string | null,
  placement?: PlacementInput | null,
): Promise<OnnxModel> {
  const { datasetId } = found(await lab.db.findOneBy(Experiment, { id: experimentId }), "experiment");
  const simulators = await lab.db.findBy(Simulator, { experimentId });
  const trained = await lab.db.findBy(Adapter, { experimentId });
  const named = [...simulators.map((each) => exportableModel(each, trained)), ...trained.map((each) => each.baseModel)];
  const used = [...new Set(named.filter((name) => name !== null))];
  if (used.length === 0) throw new Refusal("CONFLICT", "This experiment has no language model to export.");
  const baseModel = wanted ?? (used.length === 1 ? used[0] : undefined);
  if (!baseModel || !used.includes(baseModel)) {
    throw new Refusal("BAD_USER_INPUT", `Give one of this experiment's base models: ${used.join(", ")}.`, "baseModel");
  }
  return JobGraph.change(lab, datasetId, (graph) => planExport(lab, graph, { experimentId, baseModel }, placement));
}

export async function evaluateOnOnnx(
  lab: Lab,
  simulatorId: string,
  givenName?: string | null,
  placement?: PlacementInput | null,
): Promise<EvaluationRun> {
  const original = found(await lab.db.findOneBy(Simulator, { id: simulatorId }), "simulator");
  const { experimentId, spec, inputs } = original;
  const baseModel = exportableModel(original, await lab.db.findBy(Adapter, { experimentId }));
  if (!baseModel || spec?.kind !== "language-model") {
    throw new Refusal("CONFLICT", `"${original.name}" is not a language model that runs on PyTorch here.`);
  }
  const { adapters } = spec;
  const { name } = validated(z.object({ name: nameSchema }), { name: givenName ?? `${original.name}-onnx` });
  const experiment = await lab.db.findOneByOrFail(Experiment, { id: experimentId });

  return JobGraph.change(lab, experiment.datasetId, async (graph) => {
    const source = adapters ? { id: adapters.jobId } : { datasetId: experiment.datasetId, kind: "IMPORT" as const };
    const needed = await graph.db.findOneByOrFail(Job, source);
    if (needed.status !== "SUCCEEDED") throw new Refusal("CONFLICT", `"${needed.name}" has not succeeded yet.`);
    const exported = await planExport(lab, graph, { experimentId, baseModel }, placement);
    const description = `On ONNX Runtime. ${original.description}`;
    const run = await planModelEvaluation(
      graph,
      experiment,
      { name, description, inputs, model: { baseModel, adapters, onnxModelId: exported.id } },
      await graph.find(exported.jobId),
      placementFor(lab, placement),
    );
    run.warning = await warningFor(graph.db, adapters?.jobId ?? null);
    await graph.db.update(EvaluationRun, run.id, { warning: run.warning });
    return run;
  });
}

/** Frees its files. The runs that it has answered stay. */
export async function removeOnnxModel(lab: Lab, id: string): Promise<void> {
  const { jobId } = found(await lab.db.findOneBy(OnnxModel, { id }), "ONNX model");
  const { datasetId } = await lab.db.findOneByOrFail(Job, { id: jobId });
  await JobGraph.change(lab, datasetId, async ({ db }) => {
    const [waiting] = await db.sql<Job[]>`
      SELECT name FROM jobs WHERE ${jobId} = ANY("dependencyIds") AND status <> 'SUCCEEDED'`;
    if (waiting) throw new Refusal("CONFLICT", `"${waiting.name}" still needs it. Remove that simulator first.`);
    await db.sql`
      UPDATE jobs SET "dependencyIds" = array_remove("dependencyIds", ${jobId}) WHERE "datasetId" = ${datasetId}`;
    await db.delete(Job, jobId);
  });
  await lab.files.sweep();
}
