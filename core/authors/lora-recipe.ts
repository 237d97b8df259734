/** One stage of training a LoRA adapter on a language model: what one of the authors' training configs says. */
import { z } from "zod";

const count = z.int32().min(1);
const share = z.number().min(0).max(1);
const text = z.string().trim().min(1).max(1000);
const seed = z.int().min(0);

const PROJECTIONS = ["q_proj", "k_proj", "v_proj", "o_proj", "gate_proj", "up_proj", "down_proj"];

/** The defaults are those of the authors' trainer, so a config means here what it means there. */
export const loraRecipeSchema = z
  .strictObject({
    baseModel: text.describe("The model that the adapter is trained on"),
    modelType: text.default("qwen3").describe("The model's family, as ms-swift names it"),
    stage: z.literal([1, 2]).describe("1 trains on the pool, and 2 continues on one student"),
    dataPath: text.describe("The training records"),
    outputDir: text.describe("Where checkpoints go"),
    initialAdapter: text.nullable().default(null).describe("Stage 2: the adapter to continue from"),
    perDeviceBatch: count.default(4).describe("Records per GPU and forward pass"),
    gradientAccumulation: count.default(8).describe("Forward passes per step"),
    worldSize: count.default(8).describe("GPUs"),
    effectiveBatch: count.default(256).describe("Records per step"),
    maxSeqLen: count.default(4096).describe("The most tokens in a record"),
    precision: z.enum(["bf16", "fp16", "fp32"]).default("bf16").describe("Floating-point format"),
    gradientCheckpointing: z.boolean().default(true).describe("Whether activations are recomputed to save memory"),
    epochs: z.number().positive().default(1).describe("Passes over the records"),
    multiTurnRatio: share.default(0.2).describe("Share of guided records. The authors' trainer does not use it"),
    saveFreq: count.default(200).describe("Steps between checkpoints"),
    saveTotalLimit: count.default(3).describe("Checkpoints kept"),
    trainerSeed: seed.default(42).describe("Seed of the initial weights and of dropout"),
    dataSamplerSeed: seed.default(42).describe("Seed of the order of the records"),
    freezeVisionTower: z.boolean().default(false).describe("Whether a vision model's image encoder is left as it is"),
    maxPixels: count.nullable().default(null).describe("The largest image that a vision model is shown"),
    loraRank: count.default(128).describe("Rank of the adapter"),
    loraAlpha: count.default(256).describe("The adapter's update is scaled by alpha over rank"),
    loraDropout: share.lt(1).default(0.05).describe("Dropout on the adapter's input"),
    loraTargetModules: z.array(text).min(1).max(100).default(PROJECTIONS).describe("The layers that are adapted"),
    optimizerName: text.nullable().default(null).describe("The optimizer, where it is not ms-swift's default"),
    optimizerLearningRate: z.number().positive().default(1e-4).describe("Peak learning rate"),
    optimizerWarmupSteps: z.int32().min(0).default(100).describe("Steps until the peak"),
    optimizerSchedule: text.default("cosine").describe("How the rate falls after the peak"),
    optimizerBeta1: share.default(0.9).describe("Decay of the gradient's running mean"),
    optimizerBeta2: share
      .nullable()
      .default(null)
      .describe("Decay of its square's, where it is not ms-swift's default"),
    optimizerWeightDecay: z.number().min(0).default(0.1).describe("AdamW's weight decay"),
    optimizerGradClip: z.number().min(0).default(1).describe("The largest norm of a gradient"),
  })
  .superRefine((recipe, context) => {
    const factors = [recipe.perDeviceBatch, recipe.gradientAccumulation, recipe.worldSize];
    const product = factors.reduce((left, right) => left * right);
    if (product !== recipe.effectiveBatch) {
      const message = `${recipe.effectiveBatch} is not the batch per device × accumulation × world size, which is ${factors.join(" × ")} = ${product}`;
      context.addIssue({ code: "custom", path: ["effectiveBatch"], message });
    }
    if (recipe.stage === 2 && recipe.initialAdapter === null) {
      context.addIssue({ code: "custom", path: ["initialAdapter"], message: "Stage 2 needs an adapter to continue" });
    }
  });
export type LoraRecipe = z.infer<typeof loraRecipeSchema>;
