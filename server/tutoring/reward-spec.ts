import type { EntityManager } from "typeorm";
import type { FrozenSimulator, RewardSpec } from "../../core/jobs/tutoring.ts";
import { type ConditionName, GPT, isGated } from "../../core/tutoring/conditions.ts";
import { rewardSettingsSchema } from "../../core/tutoring/recipe.ts";
import { Adapter } from "../adapters/adapter.ts";
import { found } from "../graphql/errors.ts";
import { Job } from "../jobs/job.ts";
import { Student } from "../students/student.ts";
import type { TutorTraining } from "./tutor-training.ts";

/** Null until it has been trained. */
export async function adapterOf(
  db: EntityManager,
  { adapterId, experimentId }: TutorTraining,
): Promise<Adapter | null> {
  if (adapterId) return db.findOneBy(Adapter, { id: adapterId });
  const { id: jobId } = await db.findOneByOrFail(Job, { experimentId, kind: "TRAIN_POOLED" });
  return db.findOneBy(Adapter, { jobId });
}

export async function frozenSimulatorOf(db: EntityManager, training: TutorTraining): Promise<FrozenSimulator> {
  const { weights, baseModel, parentId, studentId } = found(await adapterOf(db, training), "trained simulator");
  const parent = parentId ? await db.findOneByOrFail(Adapter, { id: parentId }) : null;
  const student = studentId ? await db.findOneByOrFail(Student, { id: studentId }) : null;
  return {
    ...(baseModel === null ? { kind: "compact" } : { kind: "language-model", baseModel }),
    pooled: student && parent ? parent.weights : weights,
    student: student && { adapter: weights, train: student.train.file },
  };
}

export async function rewardSpecOf(
  db: EntityManager,
  training: TutorTraining,
  condition: ConditionName,
): Promise<RewardSpec> {
  return {
    simulator: await frozenSimulatorOf(db, training),
    reviser: condition === GPT ? "endpoint" : "simulator",
    heads: isGated(condition, training.settings) ? found(training.gates, "trained gates").heads : null,
    settings: rewardSettingsSchema.parse(training.settings),
  };
}
