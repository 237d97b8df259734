import type { EntityManager } from "typeorm";
import { Experiment } from "../experiments/experiment.ts";
import { found } from "../graphql/errors.ts";
import { JobGraph } from "../jobs/job-graph.ts";
import type { Lab } from "../lab.ts";
import { isUnblinded, Study } from "../studies/study.ts";
import { positionKey, StudyPosition } from "../studies/study-position.ts";
import type { HeldOutPosition } from "./held-out-position.ts";
import { heldOutRollouts } from "./rollouts.ts";
import { TutorTraining } from "./tutor-training.ts";

export async function trainingById(db: EntityManager, id: string): Promise<TutorTraining & { datasetId: string }> {
  const training = found(await db.findOneBy(TutorTraining, { id }), "tutor training");
  const { datasetId } = await db.findOneByOrFail(Experiment, { id: training.experimentId });
  return Object.assign(training, { datasetId });
}

export async function deleteTutorTraining(lab: Lab, id: string): Promise<void> {
  const { datasetId } = await trainingById(lab.db, id);
  await JobGraph.change(lab, datasetId, ({ db }) => db.delete(TutorTraining, id));
  await lab.files.sweep();
}

/** Showing who wrote what would lift the blind for any reader who also rates. */
async function positionsBeingRated(db: EntityManager, { studyId }: TutorTraining): Promise<Set<string>> {
  const study = studyId && (await db.findOneBy(Study, { id: studyId }));
  if (!study || study.state === "DRAFT" || isUnblinded(study)) return new Set();
  return new Set((await db.findBy(StudyPosition, { studyId: study.id })).map(positionKey));
}

export async function heldOutPositions(
  { db, files }: Lab,
  training: TutorTraining,
  { studentId, search }: { studentId?: string | null; search?: string | null },
): Promise<HeldOutPosition[]> {
  const hidden = await positionsBeingRated(db, training);
  const positions = await heldOutRollouts(db, files, training.id, studentId ?? undefined);
  const wanted = search?.toLowerCase() ?? "";
  return positions
    .filter((rollouts) => rollouts.some(({ guidance }) => guidance.toLowerCase().includes(wanted)))
    .map((rollouts) => ({ ...rollouts[0], rollouts }))
    .filter((each) => !hidden.has(positionKey(each)));
}
