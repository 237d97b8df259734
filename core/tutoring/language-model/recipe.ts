import { z } from "zod";
import { modelSettingsSchema } from "../../language-models/recipe.ts";
import { tutorRecipeSchema } from "../recipe.ts";

const { shape } = modelSettingsSchema;

export const modelTutorRecipeSchema = z.strictObject({
  ...tutorRecipeSchema.shape,
  ...modelSettingsSchema.pick({
    baseModel: true,
    minimumGpus: true,
    precision: true,
    gradientCheckpointing: true,
    perDeviceBatch: true,
    maxTokens: true,
    loraRank: true,
    loraAlpha: true,
    loraDropout: true,
    loraTargetModules: true,
    schedule: true,
    beta1: true,
    beta2: true,
    weightDecay: true,
    gradientClip: true,
  }).shape,
  showsBoard: z.boolean().describe("Whether the tutor also sees the board as an image. It takes a vision model"),
  maxPixels: z.int().min(4096).max(4_194_304).describe("The most pixels in that image"),
  fitExamples: shape.pooledRecords.describe("Supervised start: the most pieces of guidance to train on"),
  untaggedShare: z.number().min(0).max(1).describe("Supervised start: share of prompts that name no mode"),
  fitWarmup: shape.pooledWarmup.describe("Supervised start: steps until the peak or, below 1, a share of the run"),
  fitCheckpointSteps: shape.checkpointSteps.describe("Supervised start: steps between checkpoints"),
  reinforces: z.enum(["adapter", "all-weights"]).describe("GRPO: what is trained on top of the supervised start"),
  checkpointSteps: shape.checkpointSteps.describe("GRPO: steps between checkpoints"),
  validationPositions: z.int().min(1).max(10_000).describe("GRPO: the most positions in a validation"),
  maxGuidanceTokens: z.int().min(1).max(2048).describe("Guidance is cut off after this many tokens"),
  temperature: z.number().min(0.01).max(5).describe("Temperature at which guidance is sampled"),
  topP: z.number().min(0.01).max(1).describe("Guidance is sampled from the likeliest tokens that add up to this"),
});
export type ModelTutorRecipe = z.infer<typeof modelTutorRecipeSchema>;
