import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { importOptionsSchema } from "../core/jobs/import.ts";
import { DEMO_RECIPE } from "../seeds/recipes.ts";
import { DEMO_TUTOR_RECIPE } from "../seeds/tutor-recipes.ts";
import { Dataset } from "./datasets/dataset.ts";
import { createDataset, deleteDataset } from "./datasets/dataset-service.ts";
import { Experiment } from "./experiments/experiment.ts";
import { deleteExperiment, launchExperiment } from "./experiments/experiment-service.ts";
import type { Lab } from "./lab.ts";
import { Study } from "./studies/study.ts";
import { deleteStudy } from "./studies/study-service.ts";
import { launchTutorTraining } from "./tutoring/launch-training.ts";
import { TutorTraining } from "./tutoring/tutor-training.ts";

const EXPERIMENT = {
  name: "Demo on synthetic players",
  question: "Does a simulator of one player match their moves better than one of everybody?",
  recipe: DEMO_RECIPE,
};

/** Once per data directory, so that a demo that was removed stays away. A start that was cut short is completed. */
export async function offerDemo(lab: Lab, dataDirectory: string): Promise<void> {
  const marker = join(dataDirectory, "demo-offered");
  if (existsSync(marker)) return;
  const { db } = lab;
  const options = importOptionsSchema.parse({});
  const dataset =
    (await db.findOneBy(Dataset, { sourceKind: "synthetic" })) ??
    (await createDataset(lab, {
      name: "Synthetic chess cohort",
      domain: "chess",
      sourceKind: "synthetic",
      provenance: "SYNTHETIC",
      uploadIds: [],
      options,
    }));
  const experiment =
    (await db.findOneBy(Experiment, { isDemo: true })) ??
    (await launchExperiment(lab, { ...EXPERIMENT, datasetId: dataset.id }, true));
  if (!(await db.existsBy(TutorTraining, { isDemo: true }))) {
    await launchTutorTraining(lab, { experimentId: experiment.id, recipe: DEMO_TUTOR_RECIPE }, true);
  }
  await writeFile(marker, "");
}

/** The synthetic dataset stays if someone has launched an experiment of their own on it. */
export async function removeDemo(lab: Lab): Promise<boolean> {
  const experiment = await lab.db.findOneBy(Experiment, { isDemo: true });
  // First, so that no job is left that could still draft the study.
  if (experiment) await deleteExperiment(lab, experiment.id);
  const study = await lab.db.findOneBy(Study, { isDemo: true });
  if (study) await deleteStudy(lab.db, study.id);
  if (!experiment) return study !== null;
  const { datasetId } = experiment;
  if (!(await lab.db.existsBy(Experiment, { datasetId }))) await deleteDataset(lab, datasetId);
  return true;
}
