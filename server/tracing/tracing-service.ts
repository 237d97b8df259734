import type { EntityManager } from "typeorm";
import { z } from "zod";
import { foldsOf } from "../../core/tracing/folds.ts";
import { TRACING_MODEL_NAMES, tracingSettingsSchema } from "../../core/tracing/settings.ts";
import { Dataset } from "../datasets/dataset.ts";
import { nameSchema } from "../datasets/dataset-service.ts";
import { type PlacementInput, placementFor } from "../executors/placement.ts";
import { found, Refusal, validated } from "../graphql/errors.ts";
import { Job } from "../jobs/job.ts";
import { JobGraph } from "../jobs/job-graph.ts";
import type { Lab } from "../lab.ts";
import { Tracing } from "./tracing.ts";
import { TracingFold, TracingRun } from "./tracing-run.ts";

export const modelSchema = z.enum(TRACING_MODEL_NAMES, `Choose from ${TRACING_MODEL_NAMES.join(", ")}.`);

const launchSchema = z.object({
  datasetId: z.uuid(),
  name: nameSchema.optional(),
  models: z
    .array(modelSchema)
    .min(1, "Choose at least one.")
    .default(TRACING_MODEL_NAMES)
    .transform((models) => [...new Set(models)]),
});

export async function tracingById(db: EntityManager, id: string): Promise<Tracing> {
  return found(await db.findOneBy(Tracing, { id }), "tracing");
}

export async function launchTracing(
  lab: Lab,
  input: { settings?: object | null; placement?: PlacementInput | null },
): Promise<Tracing> {
  const { datasetId, name, models } = validated(launchSchema, input);
  const settings = validated(tracingSettingsSchema, input.settings ?? {});
  const placement = placementFor(lab, input.placement);
  const { id } = await JobGraph.change(lab, datasetId, async (graph) => {
    const { db } = graph;
    const dataset = found(await db.findOneBy(Dataset, { id: datasetId }), "dataset");
    if (dataset.kind !== "ANSWER_LOG") {
      throw new Refusal("BAD_USER_INPUT", "A tracing needs a dataset of the kind ANSWER_LOG.", "datasetId");
    }
    // Refuses too few students now, and not once in every job.
    if (dataset.answerLog) foldsOf(dataset.studentCount, settings);

    const tracing = await db.save(db.create(Tracing, { datasetId, settings, name: name ?? dataset.name }));
    const imported = await db.findOneByOrFail(Job, { datasetId, kind: "IMPORT" });
    const fields = { ...placement, kind: "TRACE", experimentId: null, tracingId: tracing.id } as const;
    for (const model of models) {
      const run = await db.save(db.create(TracingRun, { tracingId: tracing.id, name: model }));
      for (let number = 1; number <= settings.folds; number++) {
        const job = await graph.add({ ...fields, name: `${model}, fold ${number}` }, [imported]);
        await db.insert(TracingFold, { runId: run.id, jobId: job.id, number });
      }
    }
    return tracing;
  });
  return tracingById(lab.db, id);
}

export async function renameTracing({ db }: Lab, id: string, name: string): Promise<Tracing> {
  await db.update(Tracing, id, validated(z.object({ name: nameSchema }), { name }));
  return tracingById(db, id);
}

export async function deleteTracing(lab: Lab, id: string): Promise<void> {
  const { datasetId } = await tracingById(lab.db, id);
  await JobGraph.change(lab, datasetId, ({ db }) => db.delete(Tracing, id));
  await lab.files.sweep();
}
