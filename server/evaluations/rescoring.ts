import type { ProtocolName } from "../../core/protocols.ts";
import { Experiment } from "../experiments/experiment.ts";
import { found, Refusal } from "../graphql/errors.ts";
import { JobGraph } from "../jobs/job-graph.ts";
import type { Lab } from "../lab.ts";
import { EvaluationRun } from "./evaluation-run.ts";

/** The run that is scored again stays as it is. */
async function planRescoring(graph: JobGraph, source: EvaluationRun, protocol: ProtocolName): Promise<string> {
  const { name, experimentId, simulatorId, provenance, warning, seed } = source;
  const job = await graph.add({ kind: "EVALUATE", name: `Score ${name} under ${protocol}`, experimentId }, [
    await graph.find(found(source.jobId, "job")),
  ]);
  const run = {
    name,
    experimentId,
    simulatorId,
    provenance,
    warning,
    seed,
    protocol,
    jobId: job.id,
    rescoresRunId: source.id,
  };
  return (await graph.db.save(graph.db.create(EvaluationRun, run))).id;
}

export async function rescoreRun(lab: Lab, id: string, protocol: ProtocolName): Promise<EvaluationRun> {
  const source = found(await lab.db.findOneBy(EvaluationRun, { id }), "run");
  if (!source.jobId)
    throw new Refusal("CONFLICT", "Only this run's scores were imported, so it has no answers to score.");
  if (source.status !== "SUCCEEDED")
    throw new Refusal("CONFLICT", "Only a run that has succeeded can be scored again.");
  const { datasetId } = await lab.db.findOneByOrFail(Experiment, { id: source.experimentId });
  const runId = await JobGraph.change(lab, datasetId, (graph) => planRescoring(graph, source, protocol));
  return lab.db.findOneByOrFail(EvaluationRun, { id: runId });
}

/** Scores each simulator's answers again, unless that has been done under this protocol already. */
export async function rescoreExperiment(lab: Lab, id: string, protocol: ProtocolName): Promise<Experiment> {
  const { datasetId } = found(await lab.db.findOneBy(Experiment, { id }), "experiment");
  await JobGraph.change(lab, datasetId, async (graph) => {
    const runs = await graph.db.find(EvaluationRun, { where: { experimentId: id }, order: { serial: "ASC" } });
    const done = new Set(runs.filter((run) => run.protocol === protocol).map(({ simulatorId }) => simulatorId));
    const sources = runs.filter(
      (run) => run.status === "SUCCEEDED" && run.jobId && !run.rescoresRunId && !done.has(run.simulatorId),
    );
    if (sources.length === 0) throw new Refusal("CONFLICT", `No finished run is left to score under ${protocol}.`);
    for (const source of sources) await planRescoring(graph, source, protocol);
  });
  return lab.db.findOneByOrFail(Experiment, { id });
}
