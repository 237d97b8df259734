import type { DomainRules } from "../../core/domains/domain.ts";
import { DOMAIN_RULES } from "../../core/domains/index.ts";
import { isModelRecipe } from "../../core/language-models/recipe.ts";
import type { Domain } from "../../core/records.ts";
import { type Placement, type PlacementInput, placementFor } from "../executors/placement.ts";
import { Job } from "../jobs/job.ts";
import type { JobGraph } from "../jobs/job-graph.ts";
import type { Lab } from "../lab.ts";
import { planModelJobs } from "../language-models/plan.ts";
import { planPriorBaseline } from "../priors/plan.ts";
import { planEvaluation } from "../simulators/simulator-service.ts";
import { usesHistory } from "../simulators/simulator-weights.ts";
import type { Experiment } from "./experiment.ts";

/** The pooled and naive networks, then the students' adapters, then one evaluation per simulator. */
async function planCompactJobs(
  graph: JobGraph,
  experiment: Experiment,
  { trained }: DomainRules<unknown>,
  imported: Job,
  placement: Placement,
): Promise<void> {
  const job = { experimentId: experiment.id, ...placement };
  const pooled = await graph.add({ ...job, kind: "TRAIN_POOLED", name: "Train pooled" }, [imported]);
  const naive = trained.naive && (await graph.add({ ...job, kind: "TRAIN_NAIVE", name: "Train naive" }, [imported]));
  const students = await graph.add({ ...job, kind: "TRAIN_STUDENTS", name: "Train students" }, [pooled]);
  for (const [name, system] of Object.entries(trained)) {
    const after = (name === "naive" && naive) || (usesHistory(system) ? students : pooled);
    const fields = { ...system, name, family: "COMPACT", spec: { kind: "compact" } } as const;
    await planEvaluation(graph, experiment, fields, after, { placement });
  }
}

/** Everything that follows the import: what the recipe trains, and the domain's baselines. */
export async function planJobs(
  lab: Lab,
  graph: JobGraph,
  experiment: Experiment,
  domain: Domain,
  request?: PlacementInput | null,
): Promise<void> {
  const { datasetId, settings } = experiment;
  const rules = DOMAIN_RULES[domain];
  const imported = await graph.db.findOneByOrFail(Job, { datasetId, kind: "IMPORT" });
  const placement = placementFor(lab, request);

  if (isModelRecipe(settings)) await planModelJobs(lab, graph, experiment, settings, imported, request);
  else if (settings) await planCompactJobs(graph, experiment, rules, imported, placement);
  await planPriorBaseline(graph, experiment, domain, imported, placement);
  for (const [name, { description, inputs }] of Object.entries(rules.baselines)) {
    const fields = { name, description, inputs, family: "BASELINE", spec: { kind: "baseline" } } as const;
    await planEvaluation(graph, experiment, fields, imported, { placement });
  }
}
