import type { EntityManager } from "typeorm";
import { type Trained, type TrainPooledInput, trainedSchema } from "../../core/jobs/training.ts";
import {
  type CheckTutorInput,
  type CheckTutorResult,
  checkTutorResultSchema,
  type EpisodeSet,
  episodeSetSchema,
  type FitTutorInput,
  type GateSet,
  gateSetSchema,
  type ReinforceTutorInput,
  type ScorePositionsInput,
  type TrainGatesInput,
} from "../../core/jobs/tutoring.ts";
import { Random } from "../../core/random.ts";
import { NO_RL, STUDENTSIM } from "../../core/tutoring/conditions.ts";
import { episodeSettingsSchema } from "../../core/tutoring/recipe.ts";
import { AUDITOR_RECIPE } from "../../seeds/tutor-recipes.ts";
import { insertAll } from "../database/row.ts";
import { Dataset } from "../datasets/dataset.ts";
import { EndpointUsage } from "../endpoints/endpoint-usage.ts";
import { found } from "../graphql/errors.ts";
import type { Job } from "../jobs/job.ts";
import type { JobHandler } from "../jobs/job-handler.ts";
import { studentsOf } from "../students/student-service.ts";
import { draftStudyWhenReady } from "./draft-study.ts";
import { frozenSimulatorOf, rewardSpecOf } from "./reward-spec.ts";
import { TutorCondition, TutorResult } from "./tutor-condition.ts";
import { TutorTraining } from "./tutor-training.ts";

const trainingOf = (db: EntityManager, job: Job): Promise<TutorTraining> =>
  db.findOneByOrFail(TutorTraining, { id: found(job.tutorTrainingId, "tutor training") });

async function update(db: EntityManager, job: Job, fields: Partial<TutorTraining>): Promise<void> {
  await db.update(TutorTraining, { id: job.tutorTrainingId }, fields);
}

function basicsOf({ settings, episodes, seed }: TutorTraining): FitTutorInput {
  return { recipe: settings, episodes: found(episodes, "episodes"), seed };
}

async function saveTutor(db: EntityManager, job: Job, trained: Trained): Promise<void> {
  await db.update(TutorCondition, { trainJobId: job.id }, { trained });
}

export const scorePositionsHandler: JobHandler<EpisodeSet> = {
  weight: 30,
  result: episodeSetSchema,
  async input(db, job): Promise<ScorePositionsInput> {
    const { pool, provenance } = await db.findOneByOrFail(Dataset, { id: job.datasetId });
    return {
      pool: found(pool, "pool").file,
      students: (await studentsOf(db, job.datasetId)).map(({ id, test }) => ({ id, test: test.file })),
      isSynthetic: provenance === "SYNTHETIC",
      settings: episodeSettingsSchema.parse((await trainingOf(db, job)).settings),
    };
  },
  save: (db, job, episodes) => update(db, job, { episodes }),
};

export const trainGatesHandler: JobHandler<GateSet> = {
  weight: 4,
  result: gateSetSchema,
  async input(db, job): Promise<TrainGatesInput> {
    const training = await trainingOf(db, job);
    const { recipe, episodes, seed } = basicsOf(training);
    const hasJudge = await db.existsBy(EndpointUsage, { jobId: job.id });
    return {
      simulator: await frozenSimulatorOf(db, training),
      episodes,
      examples: recipe.gateExamples,
      hasJudge,
      seed,
    };
  },
  save: (db, job, gates) => update(db, job, { gates }),
};

export const trainAuditorHandler: JobHandler<Trained> = {
  weight: 4,
  result: trainedSchema,
  async input(db, job): Promise<TrainPooledInput> {
    const { pool } = await db.findOneByOrFail(Dataset, { id: job.datasetId });
    const seed = new Random((await trainingOf(db, job)).seed, "auditor").below(2 ** 31);
    return { domain: "chess", variant: "pooled", pool: found(pool, "pool").file, recipe: AUDITOR_RECIPE, seed };
  },
  save: (db, job, { weights }) => update(db, job, { auditor: weights }),
};

export const fitTutorHandler: JobHandler<Trained> = {
  weight: 2,
  result: trainedSchema,
  async input(db, job): Promise<FitTutorInput> {
    const { pool } = await db.findOneByOrFail(Dataset, { id: job.datasetId });
    return { ...basicsOf(await trainingOf(db, job)), corpus: found(pool, "pool").file };
  },
  save: saveTutor,
};

export const reinforceTutorHandler: JobHandler<Trained> = {
  weight: 6,
  result: trainedSchema,
  async input(db, job): Promise<ReinforceTutorInput> {
    const training = await trainingOf(db, job);
    const { name } = await db.findOneByOrFail(TutorCondition, { trainJobId: job.id });
    const { trained } = await db.findOneByOrFail(TutorCondition, { trainingId: training.id, name: NO_RL });
    const start = found(trained, "supervised start").weights;
    return { ...basicsOf(training), start, reward: await rewardSpecOf(db, training, name) };
  },
  save: saveTutor,
};

export const checkTutorHandler: JobHandler<CheckTutorResult> = {
  weight: 1,
  result: checkTutorResultSchema,
  async input(db, job): Promise<CheckTutorInput> {
    const training = await trainingOf(db, job);
    const { trained } = await db.findOneByOrFail(TutorCondition, { checkJobId: job.id });
    return {
      ...basicsOf(training),
      weights: found(trained, "trained tutor").weights,
      reward: await rewardSpecOf(db, training, STUDENTSIM),
      auditor: found(training.auditor, "auditor"),
    };
  },
  async save(db, job, { students }, files) {
    const { id: conditionId } = await db.findOneByOrFail(TutorCondition, { checkJobId: job.id });
    const results = students.map((student) => ({ ...student, conditionId }));
    await insertAll(db, TutorResult, results);
    await draftStudyWhenReady(db, files, await trainingOf(db, job));
  },
};
