import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, it } from "vitest";
import type { LoraRecipe } from "../../core/authors/lora-recipe.ts";
import { PAPER_RECIPES } from "../../seeds/model-recipes.ts";
import { describeWith } from "../../test/support/prerequisites.ts";
import { askPython } from "../../test/support/python.ts";
import { readTrainingConfig } from "./training-config.ts";
import { type ConfigRun, writeTrainingConfig } from "./write-config.ts";

const run: ConfigRun = {
  stage: "student",
  seed: 7,
  processes: 8,
  records: 1000,
  dataPath: "/scratch/{student_id}.jsonl",
  outputDir: "/scratch/output/{student_id}",
  initialAdapter: "/scratch/adapters",
};

const readBack = (text: string): Promise<LoraRecipe> =>
  readTrainingConfig({
    name: "config.yaml",
    extension: ".yaml",
    bytes: Readable.from([Buffer.from(text)]),
  }) as Promise<LoraRecipe>;

it("writes the paper's stage 2 as the authors did, without the keys that crash either revision", async () => {
  const text = writeTrainingConfig(PAPER_RECIPES.chess, run);
  expect(text).not.toMatch(/model_type|beta2|\bname:/);
  expect(await readBack(text)).toMatchObject({
    ...{ stage: 2, perDeviceBatch: 4, gradientAccumulation: 8, worldSize: 8, effectiveBatch: 256, epochs: 3 },
    ...{ optimizerLearningRate: 5e-5, optimizerWarmupSteps: 30, loraRank: 128, initialAdapter: "/scratch/adapters" },
  });
});

it("turns a share of the run into steps of warmup", async () => {
  const text = writeTrainingConfig({ ...PAPER_RECIPES.chess, studentWarmup: 0.25 }, run);
  expect((await readBack(text)).optimizerWarmupSteps).toBe(3);
});

it("keeps the recipe's batch on any number of GPUs that can share it", async () => {
  const size = fc.integer({ min: 1, max: 40 });
  await fc.assert(
    fc.asyncProperty(size, size, size, async (processes, share, perDeviceBatch) => {
      const recipe = { ...PAPER_RECIPES.chess, perDeviceBatch, studentBatchSize: processes * share };
      const config = await readBack(writeTrainingConfig(recipe, { ...run, processes }));
      expect([config.worldSize, config.perDeviceBatch * config.gradientAccumulation]).toEqual([processes, share]);
      expect(config.perDeviceBatch).toBeLessThanOrEqual(perDeviceBatch);
    }),
    { seed: 1, numRuns: 30 },
  );
});

it("refuses what the authors' trainer could not follow", () => {
  expect(() => writeTrainingConfig(PAPER_RECIPES.chess, { ...run, processes: 3 })).toThrow("3 GPUs cannot share");
  expect(() => writeTrainingConfig({ ...PAPER_RECIPES.chess, beta2: 0.999 }, run)).toThrow("always uses 0.95");
});

// The MLflow client depends on PyYAML.
describeWith("MLflow", "as PyYAML reads it", (python) => {
  it("has rates that are numbers, and names that are text", () => {
    const rates = [1e-4, 5e-5, 1e-7, 2.5e-8];
    const texts = rates.map((studentLearningRate) =>
      writeTrainingConfig({ ...PAPER_RECIPES.chess, studentLearningRate, baseModel: "no" }, run),
    );
    expect(askPython(python, "import yaml", "yaml.safe_load(case)", texts)).toMatchObject(
      rates.map((learning_rate) => ({ base_model: "no", data_path: run.dataPath, optimizer: { learning_rate } })),
    );
  });
});
