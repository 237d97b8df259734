import { importOptionsSchema } from "../../core/jobs/import.ts";
import { DEMO_RECIPE } from "../../seeds/recipes.ts";
import { Dataset } from "../datasets/dataset.ts";
import { createDataset, deleteDataset } from "../datasets/dataset-service.ts";
import type { Lab } from "../lab.ts";
import { Experiment } from "./experiment.ts";
import { deleteExperiment, launchExperiment } from "./experiment-service.ts";

export async function launchDemo(lab: Lab): Promise<void> {
  if (await lab.db.existsBy(Experiment, { isDemo: true })) return;
  const options = importOptionsSchema.parse({});
  const dataset =
    (await lab.db.findOneBy(Dataset, { provenance: "SYNTHETIC" })) ??
    (await createDataset(lab, { name: "Synthetic chess cohort", provenance: "SYNTHETIC", uploadIds: [], options }));
  const input = {
    datasetId: dataset.id,
    name: "Demo on synthetic players",
    question: "Does a simulator of one player match their moves better than one of everybody?",
    recipe: DEMO_RECIPE,
  };
  await launchExperiment(lab, input, true);
}

/** The synthetic dataset stays if someone has launched an experiment of their own on it. */
export async function removeDemo(lab: Lab): Promise<boolean> {
  const demo = await lab.db.findOneBy(Experiment, { isDemo: true });
  if (!demo) return false;
  await deleteExperiment(lab, demo.id);
  if (!(await lab.db.existsBy(Experiment, { datasetId: demo.datasetId }))) await deleteDataset(lab, demo.datasetId);
  return true;
}
