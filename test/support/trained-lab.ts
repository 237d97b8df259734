/** One small chess experiment, trained once per test run and copied for each suite that needs one. */
import { closeSync, existsSync, openSync, renameSync } from "node:fs";
import { join } from "node:path";
import { waitForLock } from "fs-native-extensions";
import { expect, inject } from "vitest";
import type { Api } from "./api.ts";
import { createTestRecipes, importText, launch, settled, smallPgn } from "./experiments.ts";
import { TestLab } from "./lab.ts";

export const TRAINED_IMPORT = { studentCount: 3, testRecords: 30 };
const NAME = "Trained";

async function train(destination: string): Promise<void> {
  const lab = await TestLab.start();
  try {
    await createTestRecipes(lab.lead);
    const datasetId = await importText(lab.lead, "games.pgn", smallPgn(), TRAINED_IMPORT);
    expect(await settled(lab.lead, await launch(lab.lead, datasetId, "tiny", NAME))).toBe("SUCCEEDED");
    await lab.kill("SIGTERM");
    renameSync(lab.dataDir, destination);
  } finally {
    await lab.stop();
  }
}

/** For `LabOptions.data`. It holds the test recipes, `smallPgn` as a dataset, and a finished "tiny" experiment. */
export async function trainedData(): Promise<string> {
  const folder = join(inject("sharedFolder"), "trained");
  const lock = openSync(`${folder}.lock`, "a+");
  try {
    await waitForLock(lock);
    if (!existsSync(folder)) await train(folder);
    return folder;
  } finally {
    closeSync(lock);
  }
}

/** The experiment of a lab that was started on `trainedData`. */
export async function trainedExperiment(api: Api): Promise<{ id: string; datasetId: string }> {
  const { experiments } = await api.query(
    `{ experiments(filter: { search: "${NAME}" }) { nodes { id dataset { id } } } }`,
  );
  const [{ id, dataset }] = experiments.nodes;
  return { id, datasetId: dataset.id };
}
