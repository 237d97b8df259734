import { listed } from "../../core/collections.ts";
import type { Domain } from "../../core/records.ts";
import type { Placement } from "../executors/placement.ts";
import type { Experiment } from "../experiments/experiment.ts";
import { Refusal } from "../graphql/errors.ts";
import type { Job } from "../jobs/job.ts";
import type { JobGraph } from "../jobs/job-graph.ts";
import { planEvaluation, type SimulatorFields } from "../simulators/simulator-service.ts";
import { priorsWith } from "./prior-service.ts";

/** Checks the experiment's priors, makes them a baseline, and notes them among the compact simulators' inputs. */
export async function planPriorBaseline(
  graph: JobGraph,
  experiment: Experiment,
  domain: Domain,
  imported: Job,
  placement: Placement,
): Promise<void> {
  const priors = await priorsWith(graph.db, experiment.priorIds);
  if (priors.length === 0) return;
  if (domain !== "chess") throw new Refusal("BAD_USER_INPUT", "Priors are for chess only.", "priorIds");
  const twin = priors.findIndex(({ rating }, index) => rating === priors[index + 1]?.rating);
  if (twin >= 0) {
    const message = `"${priors[twin].name}" and "${priors[twin + 1].name}" have the same rating. Choose one of them.`;
    throw new Refusal("BAD_USER_INPUT", message, "priorIds");
  }

  await graph.db.sql`UPDATE simulators SET inputs = array_append(inputs, 'prior')
    WHERE "experimentId" = ${experiment.id} AND family = 'COMPACT' AND name <> 'naive'`;
  const names = listed(priors.map(({ name }) => name));
  const fields: SimulatorFields = {
    name: "prior",
    description: `The likeliest move of ${priors.length > 1 ? `the nearest in rating of ${names}` : names}.`,
    inputs: ["rating", "prior"],
    family: "BASELINE",
    spec: { kind: "prior" },
  };
  await planEvaluation(graph, experiment, fields, imported, { placement });
}
