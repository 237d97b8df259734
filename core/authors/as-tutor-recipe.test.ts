import { expect, it } from "vitest";
import { readTrainingConfig } from "../../formats/authors/training-config.ts";
import { PAPER_TUTOR_RECIPE } from "../../seeds/model-tutor-recipes.ts";
import { fileOf } from "../../test/support/authors-files.ts";
import { modelTutorRecipeSchema } from "../tutoring/language-model/recipe.ts";
import { asTutorRecipe } from "./as-tutor-recipe.ts";

async function imported(text: string): Promise<object> {
  const config = await readTrainingConfig({ name: "mine.yaml", extension: ".yaml", bytes: fileOf("", text).open() });
  return modelTutorRecipeSchema.parse(asTutorRecipe(config, PAPER_TUTOR_RECIPE).settings);
}

it("lays a config of GRPO over the paper's recipe", async () => {
  const training =
    "{total_steps: 7, actor_learning_rate: 2e-6, actor_lora_rank: 8, seed: 1, gpu_layout: {n_trainer_gpus: 2}}";
  expect(await imported(`training: ${training}\nreward: {scale_cp: 300, student_model: gpt}`)).toEqual({
    ...PAPER_TUTOR_RECIPE,
    ...{ steps: 7, learningRate: 2e-6, reinforces: "adapter", loraRank: 8, minimumGpus: 2, scaleCentipawns: 300 },
  });
});

it("takes a supervised config's rates for the start, and leaves GRPO's alone", async () => {
  const least =
    "base_model: a/b\nstage: 1\ndata_path: tutor_rl/x.jsonl\noutput_dir: out\noptimizer: {learning_rate: 0.5}\n";
  expect(await imported(least)).toMatchObject({ showsBoard: false, fitLearningRate: 0.5, learningRate: 1e-6 });
  expect(await imported(`${least}max_pixels: 65536`)).toMatchObject({ showsBoard: true, maxPixels: 65_536 });
});

it.each([
  ["training: {entropy_coeff: 0.1}", "training.entropy_coeff: only 0 is supported"],
  [
    "training: {train_batch_size: 8, ppo_mini_batch_size: 4}",
    "training.ppo_mini_batch_size: an update takes the whole",
  ],
  ["reward: {scale: 1}", '"reward.scale" is not a key'],
])("refuses what it could not follow (%#)", async (text, message) => {
  await expect(imported(text)).rejects.toThrow(message);
});
