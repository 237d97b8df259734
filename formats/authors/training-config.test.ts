import { expect, it } from "vitest";
import { fileOf } from "../../test/support/authors-files.ts";
import { readTrainingConfig } from "./training-config.ts";

const read = (text: string): Promise<object> =>
  readTrainingConfig({ name: "mine.yaml", extension: ".yaml", bytes: fileOf("", text).open() });

const LEAST = "base_model: tiny/model\nstage: 1\ndata_path: math/stage1_pooled.jsonl\noutput_dir: out\n";

it("reads the keys of both revisions, and gives the rest the authors' defaults", async () => {
  const optimizer =
    "optimizer:\n  name: adamw_torch_fused\n  beta2: 0.95\n  learning_rate: '3e-4'\n  weight_decay: 1e-2\n";
  const lora = "lora: {rank: 8, target_modules: [q_proj]}\n";
  expect(await read(`${LEAST}model_type: llama\ngradient_checkpointing: no\n${optimizer}${lora}`)).toMatchObject({
    modelType: "llama",
    gradientCheckpointing: false,
    optimizerName: "adamw_torch_fused",
    optimizerBeta2: 0.95,
    optimizerLearningRate: 0.0003,
    optimizerWeightDecay: 0.01,
    loraRank: 8,
    loraTargetModules: ["q_proj"],
    loraAlpha: 256,
    effectiveBatch: 256,
  });
});

it.each([
  [
    `${LEAST}world_size: 2\n`,
    "mine.yaml: effective_batch: 256 is not the batch per device × accumulation × world size, which is 4 × 8 × 2 = 64",
  ],
  [LEAST.replace("stage: 1", "stage: 2"), "mine.yaml: initial_adapter: Stage 2 needs"],
  [`${LEAST}lora:\n  rnak: 8\n`, 'mine.yaml: "lora.rnak" is not a key'],
  [`${LEAST}optimizer:\n  learning_rate: fast\n`, "mine.yaml: optimizer.learning_rate: "],
  [`${LEAST}stage: 2\n`, /mine.yaml is not valid YAML: .* line 5/],
  ["", "mine.yaml is not a training config"],
])("refuses a wrong config (%#)", async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});
