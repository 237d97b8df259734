import { In, Not } from "typeorm";
import type { DomainRules } from "../../core/domains/domain.ts";
import { DOMAIN_RULES } from "../../core/domains/index.ts";
import { quote } from "../../core/input-error.ts";
import { isModelRecipe } from "../../core/language-models/recipe.ts";
import type { Domain } from "../../core/records.ts";
import { type Placement, type PlacementInput, placementFor } from "../executors/placement.ts";
import { Refusal } from "../graphql/errors.ts";
import { Job } from "../jobs/job.ts";
import type { JobGraph } from "../jobs/job-graph.ts";
import type { Lab } from "../lab.ts";
import { planModelJobs } from "../language-models/plan.ts";
import { planPriorBaseline } from "../priors/plan.ts";
import { Simulator } from "../simulators/simulator.ts";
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

/** Stage 1 stays whatever is chosen, as tutors are trained against it. */
async function keepOnly({ db }: JobGraph, experimentId: string, names: string[]): Promise<void> {
  const planned = (await db.find(Simulator, { where: { experimentId }, order: { serial: "ASC" } })).map(
    ({ name }) => name,
  );
  const unknown = names.findIndex((name) => !planned.includes(name));
  if (unknown >= 0) {
    const message = `There is no simulator ${quote(names[unknown])} here. There are: ${planned.join(", ") || "none"}.`;
    throw new Refusal("BAD_USER_INPUT", message, `simulators.${unknown}`);
  }
  await db.sql`DELETE FROM jobs WHERE id IN (
    SELECT "jobId" FROM evaluation_runs WHERE "experimentId" = ${experimentId} AND name <> ALL(${names}))`;
  await db.delete(Simulator, { experimentId, name: Not(In(names)) });
  await db.sql`DELETE FROM jobs job WHERE "experimentId" = ${experimentId} AND kind IN ('TRAIN_NAIVE', 'TRAIN_STUDENTS')
    AND NOT EXISTS (SELECT 1 FROM jobs WHERE "experimentId" = ${experimentId} AND job.id = ANY("dependencyIds"))`;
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
  if (experiment.simulatorNames) await keepOnly(graph, experiment.id, experiment.simulatorNames);
}
