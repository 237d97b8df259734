import { DOMAIN_RULES } from "../../core/domains/index.ts";
import type { Domain } from "../../core/records.ts";
import { Job } from "../jobs/job.ts";
import type { JobGraph } from "../jobs/job-graph.ts";
import { planEvaluation } from "../simulators/simulator-service.ts";
import { usesHistory } from "../simulators/simulator-weights.ts";
import type { Experiment } from "./experiment.ts";

/** Import, then the pooled and naive networks, then the students' adapters, then one evaluation per simulator. */
export async function planJobs(graph: JobGraph, experiment: Experiment, domain: Domain): Promise<void> {
  const { id: experimentId, datasetId, settings } = experiment;
  const { trained, baselines } = DOMAIN_RULES[domain];
  const imported = await graph.db.findOneByOrFail(Job, { datasetId, kind: "IMPORT" });

  if (settings) {
    const pooled = await graph.add({ kind: "TRAIN_POOLED", name: "Train pooled", experimentId }, [imported]);
    const naive =
      trained.naive && (await graph.add({ kind: "TRAIN_NAIVE", name: "Train naive", experimentId }, [imported]));
    const students = await graph.add({ kind: "TRAIN_STUDENTS", name: "Train students", experimentId }, [pooled]);
    for (const [name, { description, inputs }] of Object.entries(trained)) {
      const after = (name === "naive" && naive) || (usesHistory({ inputs }) ? students : pooled);
      await planEvaluation(
        graph,
        experiment,
        { name, description, inputs, family: "COMPACT", spec: { kind: "compact" } },
        after,
      );
    }
  }
  for (const [name, { description, inputs }] of Object.entries(baselines)) {
    await planEvaluation(
      graph,
      experiment,
      { name, description, inputs, family: "BASELINE", spec: { kind: "baseline" } },
      imported,
    );
  }
}
