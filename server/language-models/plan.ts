import type { SimulatorInput } from "../../core/domains/domain.ts";
import type { ModelRecipe } from "../../core/language-models/recipe.ts";
import type { EvaluationRun } from "../evaluations/evaluation-run.ts";
import { type Placement, type PlacementInput, placementFor } from "../executors/placement.ts";
import type { Experiment } from "../experiments/experiment.ts";
import { Refusal } from "../graphql/errors.ts";
import type { Job } from "../jobs/job.ts";
import type { JobGraph } from "../jobs/job-graph.ts";
import type { Lab } from "../lab.ts";
import type { StoredModel } from "../simulators/simulator.ts";
import { planEvaluation } from "../simulators/simulator-service.ts";

interface ModelSimulator {
  name: string;
  description: string;
  model: StoredModel;
  /** These follow from its adapters unless given. With a history among them, the prompt holds that student's profile. */
  inputs?: string[] | null;
}

const INPUTS = {
  UNTUNED: ["guidance", "own history"],
  POOLED: ["guidance", "pool"],
  STUDENT: ["guidance", "own history", "pool"],
} satisfies Record<string, SimulatorInput[]>;

export function planModelEvaluation(
  graph: JobGraph,
  experiment: Experiment,
  { name, description, model, inputs }: ModelSimulator,
  after: Job,
  placement: Placement,
): Promise<EvaluationRun> {
  const spec = { ...model, kind: "language-model" } as const;
  const fields = { name, description, spec, inputs: inputs ?? INPUTS[model.adapters?.kind ?? "UNTUNED"] };
  // One model is loaded, on one GPU.
  const own = { ...placement, gpus: Math.min(placement.gpus, 1) };
  return planEvaluation(graph, experiment, { ...fields, family: "LANGUAGE_MODEL" }, after, { placement: own });
}

/** Both stages, and the evaluation of what they make beside the untuned model. */
export async function planModelJobs(
  lab: Lab,
  graph: JobGraph,
  experiment: Experiment,
  { baseModel, minimumGpus, pooledBatchSize }: ModelRecipe,
  imported: Job,
  request?: PlacementInput | null,
): Promise<void> {
  const placement = placementFor(lab, request, minimumGpus);
  if (pooledBatchSize % Math.max(placement.gpus, 1) !== 0) {
    const message = `${placement.gpus} GPUs cannot share the recipe's batch of ${pooledBatchSize} evenly.`;
    throw new Refusal("BAD_USER_INPUT", message, "placement.gpus");
  }
  const job = { experimentId: experiment.id, ...placement };
  const pooled = await graph.add({ ...job, kind: "TRAIN_POOLED", name: "Train pooled" }, [imported]);
  const students = await graph.add({ ...job, kind: "TRAIN_STUDENTS", name: "Train students" }, [pooled]);

  const personal = { baseModel, adapters: { jobId: students.id, kind: "STUDENT" } } as const;
  const simulators: [Job, ModelSimulator][] = [
    [
      students,
      { name: "studentsim", description: `${baseModel} with the student's own adapter and profile.`, model: personal },
    ],
    [
      pooled,
      {
        name: "pooled",
        description: `${baseModel} with the pooled adapter, and nothing of this student's past.`,
        model: { baseModel, adapters: { jobId: pooled.id, kind: "POOLED" } },
      },
    ],
    [
      students,
      {
        name: "wrong-student",
        description: `${baseModel} with another student's adapter and profile.`,
        model: personal,
        inputs: ["guidance", "another's history", "pool"],
      },
    ],
    [
      imported,
      {
        name: "base",
        description: `${baseModel}, untuned, with the student's profile.`,
        model: { baseModel, adapters: null },
      },
    ],
  ];
  for (const [after, simulator] of simulators)
    await planModelEvaluation(graph, experiment, simulator, after, placement);
}
