import { z } from "zod";
import { nameSchema } from "../datasets/dataset-service.ts";
import { EvaluationRun } from "../evaluations/evaluation-run.ts";
import { type PlacementInput, placementFor } from "../executors/placement.ts";
import { Experiment } from "../experiments/experiment.ts";
import { found, validated } from "../graphql/errors.ts";
import { Job } from "../jobs/job.ts";
import { JobGraph } from "../jobs/job-graph.ts";
import type { Lab } from "../lab.ts";
import { planModelEvaluation } from "../language-models/plan.ts";
import { adapterSource, warningFor } from "./adapter-sources.ts";

const requestSchema = z.object({ name: nameSchema, kind: z.enum(["POOLED", "STUDENT"]).default("STUDENT") });

export async function evaluateAdapters(
  lab: Lab,
  jobId: string,
  { placement: request, ...input }: { placement?: PlacementInput | null },
): Promise<EvaluationRun> {
  const { name, kind } = validated(requestSchema, input);
  const experimentId = found((await lab.db.findOneBy(Job, { id: jobId }))?.experimentId, "job with adapters");
  const experiment = await lab.db.findOneByOrFail(Experiment, { id: experimentId });
  const placement = placementFor(lab, request, 0);
  return JobGraph.change(lab, experiment.datasetId, async (graph) => {
    const { db } = graph;
    const source = await adapterSource(db, experimentId, kind === "POOLED" ? "pooled" : "students", {
      jobId,
      field: "kind",
    });
    const warning = await warningFor(db, jobId);
    const subject = kind === "POOLED" ? "The pooled adapter" : "Each student's adapter";
    const description = [`${subject} from the job “${source.name}”.`, warning].filter(Boolean).join(" ");
    const model = { baseModel: null, adapters: { jobId, kind } };
    const { id } = await planModelEvaluation(graph, experiment, { name, description, model }, source, placement);
    await db.update(EvaluationRun, id, { warning });
    return db.findOneByOrFail(EvaluationRun, { id });
  });
}
