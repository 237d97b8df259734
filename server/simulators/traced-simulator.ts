import type { SimulatorInput } from "../../core/domains/domain.ts";
import { TRACING_MODELS, type TracingModel } from "../../core/tracing/settings.ts";
import { Dataset } from "../datasets/dataset.ts";
import type { EvaluationRun } from "../evaluations/evaluation-run.ts";
import { type PlacementInput, placementFor } from "../executors/placement.ts";
import { Experiment } from "../experiments/experiment.ts";
import { found, Refusal } from "../graphql/errors.ts";
import type { Lab } from "../lab.ts";
import { addSimulator } from "./simulator-service.ts";

export async function addTracedSimulator(
  lab: Lab,
  experimentId: string,
  model: TracingModel,
  request?: PlacementInput | null,
): Promise<EvaluationRun> {
  const { datasetId } = found(await lab.db.findOneBy(Experiment, { id: experimentId }), "experiment");
  if (!(await lab.db.existsBy(Dataset, { id: datasetId, domain: "math" }))) {
    throw new Refusal("BAD_USER_INPUT", "Knowledge tracing needs answers that are right or wrong, so it is for math.");
  }
  const description = `${TRACING_MODELS[model]} It answers with the key or the pool's commonest mistake, and reads no guidance.`;
  const inputs: SimulatorInput[] =
    model === "item-mean" ? ["answer key", "pool"] : ["own history", "answer key", "pool"];
  const fields = { name: model, description, inputs, family: "TRACED", spec: { kind: "traced", model } } as const;
  return addSimulator(lab, experimentId, fields, { placement: placementFor(lab, request) });
}
