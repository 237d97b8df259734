/** Turns a tutor training's held-out guidance into a blind study. */
import type { EntityManager } from "typeorm";
import { Dataset } from "../datasets/dataset.ts";
import { Experiment } from "../experiments/experiment.ts";
import type { FileStore } from "../files/file-store.ts";
import { Refusal } from "../graphql/errors.ts";
import { addResponses } from "../studies/responses.ts";
import type { Study } from "../studies/study.ts";
import { createStudy, moveStudy } from "../studies/study-service.ts";
import { type ConditionRollout, heldOutRollouts } from "./rollouts.ts";
import { TutorTraining } from "./tutor-training.ts";

/** Those where at least two conditions all wrote something. No check has a say, or the study would be cherry-picked. */
async function ratablePositions(
  db: EntityManager,
  files: FileStore,
  training: TutorTraining,
): Promise<ConditionRollout[][]> {
  const positions = await heldOutRollouts(db, files, training.id);
  return positions
    .filter((rollouts) => rollouts.length > 1 && rollouts.every(({ guidance }) => guidance !== ""))
    .slice(0, training.settings.studyPositions);
}

async function draft(db: EntityManager, training: TutorTraining, positions: ConditionRollout[][]): Promise<Study> {
  const { id, experimentId, seed, isDemo } = training;
  const { datasetId } = await db.findOneByOrFail(Experiment, { id: experimentId });
  const isSynthetic = (await db.findOneByOrFail(Dataset, { id: datasetId })).provenance === "SYNTHETIC";
  // Annotators see the name, so it says nothing of the tutors.
  const name = isDemo
    ? "Demo study on synthetic positions"
    : `Chess guidance, ${new Date().toISOString().slice(0, 10)}`;
  const study = await createStudy(db, { name, experimentId, seed }, isDemo);
  const responses = positions.flat().map(({ condition, fen, wrongMove, bestMove: betterMove, guidance }) => {
    const unnamed = { positionId: null, mode: null };
    return { ...unnamed, place: condition, condition, fen, wrongMove, betterMove, guidance, isSynthetic };
  });
  await addResponses(db, study, responses, `Trained in "${training.name}", and sampled on held-out positions.`);
  await db.update(TutorTraining, id, { studyId: study.id });
  // Open and unrated: every rating that the demo ever holds is a person's.
  return isDemo ? moveStudy(db, study.id, "OPEN", "The demo", true) : study;
}

/** Of the conditions that have been checked so far. */
export async function draftStudy(db: EntityManager, files: FileStore, training: TutorTraining): Promise<Study> {
  const positions = await ratablePositions(db, files, training);
  if (positions.length > 0) return draft(db, { ...training, isDemo: false }, positions);
  throw new Refusal("CONFLICT", "A study needs guidance from at least two conditions that have been checked.");
}

export async function draftStudyWhenReady(db: EntityManager, files: FileStore, training: TutorTraining): Promise<void> {
  const unchecked = await db.sql<unknown[]>`
    SELECT 1 FROM tutor_conditions condition WHERE "trainingId" = ${training.id}
      AND NOT EXISTS (SELECT 1 FROM tutor_results WHERE "conditionId" = condition.id)`;
  if (unchecked.length > 0 || training.studyId) return;
  const positions = await ratablePositions(db, files, training);
  if (positions.length > 0) await draft(db, training, positions);
}
