import type { EntityManager } from "typeorm";
import {
  type Trained,
  type TrainPooledInput,
  type TrainStudentsInput,
  type TrainStudentsResult,
  trainedSchema,
  trainStudentsResultSchema,
} from "../../core/jobs/training.ts";
import { isModelRecipe } from "../../core/language-models/recipe.ts";
import { stageOneSettings } from "../../core/network/recipe.ts";
import { insertAll } from "../database/row.ts";
import { Dataset } from "../datasets/dataset.ts";
import { Experiment } from "../experiments/experiment.ts";
import { found } from "../graphql/errors.ts";
import type { Job } from "../jobs/job.ts";
import type { JobHandler } from "../jobs/job-handler.ts";
import { priorFiles } from "../priors/prior-service.ts";
import { studentsOf } from "../students/student-service.ts";
import { Adapter } from "./adapter.ts";

const experimentOf = (db: EntityManager, job: Job): Promise<Experiment> =>
  db.findOneByOrFail(Experiment, { id: found(job.experimentId, "experiment") });

export function trainPooledHandler(variant: TrainPooledInput["variant"]): JobHandler<Trained> {
  return {
    weight: 30,
    result: trainedSchema,

    async input(db, job): Promise<TrainPooledInput> {
      const { settings, seed, priorIds } = await experimentOf(db, job);
      const { domain, pool } = await db.findOneByOrFail(Dataset, { id: job.datasetId });
      const whole = found(settings, "recipe");
      const common = { domain, variant, pool: found(pool, "pool").file, seed };
      if (isModelRecipe(whole)) return { ...common, recipe: whole };
      const priors = variant === "pooled" ? await priorFiles(db, priorIds) : [];
      const recipe = stageOneSettings(whole, { guidance: variant === "pooled", priors: priors.length > 0 });
      return { ...common, priors, recipe };
    },

    async save(db, job, trained) {
      const { id: experimentId } = await experimentOf(db, job);
      const kind = variant === "pooled" ? "POOLED" : "NAIVE";
      await db.insert(Adapter, { ...trained, name: variant, kind, experimentId, jobId: job.id });
    },
  };
}

export const trainStudentsHandler: JobHandler<TrainStudentsResult> = {
  weight: 8,
  result: trainStudentsResultSchema,

  async input(db, job): Promise<TrainStudentsInput> {
    const { settings, seed } = await experimentOf(db, job);
    const pooled = await db.findOneByOrFail(Adapter, { jobId: job.dependencyIds[0] });
    const students = (await studentsOf(db, job.datasetId)).map(({ id, pseudonym, train }) => ({
      id,
      pseudonym,
      train: train.file,
    }));
    const { domain } = await db.findOneByOrFail(Dataset, { id: job.datasetId });
    return { domain, pooled: pooled.weights, students, recipe: found(settings, "recipe"), seed };
  },

  async save(db, job, { adapters }) {
    const { id: experimentId } = await experimentOf(db, job);
    const { id: parentId } = await db.findOneByOrFail(Adapter, { jobId: job.dependencyIds[0] });
    const pseudonyms = new Map((await studentsOf(db, job.datasetId)).map(({ id, pseudonym }) => [id, pseudonym]));
    const lineage = { kind: "STUDENT", experimentId, jobId: job.id, parentId } as const;
    const rows = adapters.map((adapter) => ({
      ...adapter,
      ...lineage,
      name: found(pseudonyms.get(adapter.studentId), "student"),
    }));
    await insertAll(db, Adapter, rows);
  },
};
