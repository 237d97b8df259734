/** The settings that both kinds of tutor share. Every condition of a training gets the same. */
import { z } from "zod";
import { GUIDANCE_MODES } from "../domains/chess/guidance/wording.ts";

const positions = z.int().min(2).max(200_000);

export const episodeSettingsSchema = z.object({
  trainPositions: positions.describe("The most mistakes to take from the pool. One in 20 is kept for validation"),
  heldOutPositions: positions.describe("The most mistakes to take from the students' test games"),
  leastLoss: z.int().min(1).max(1500).describe("Centipawns that a move must lose to count as a mistake"),
  engineDepth: z.int().min(1).max(30).describe("How deeply the engine searches each legal move"),
});
export type EpisodeSettings = z.infer<typeof episodeSettingsSchema>;

export const rewardSettingsSchema = z.object({
  clipCentipawns: z.int().min(1).max(100_000).describe("A gain or loss counts up to this"),
  scaleCentipawns: z.int().min(1).max(100_000).describe("Move quality is tanh of the gain over this"),
  illegalReward: z.number().min(-10).max(0).describe("Move quality when the revised move is illegal or unreadable"),
  gateForm: z
    .enum(["safe", "paper", "none"])
    .describe("safe gates only gains. paper multiplies any quality, which makes a loss cheaper"),
  preferredMode: z.enum(GUIDANCE_MODES).describe("The teaching style that the style gate lets through"),
  styleStrength: z.number().min(0).max(20).describe("The style gate is exp(-this × the chance of another style)"),
  perceptionStrength: z.number().min(0).max(20).describe("The perception gate is exp(-this × the weighted errors)"),
});
export type RewardSettings = z.infer<typeof rewardSettingsSchema>;

export const tutorRecipeSchema = z.strictObject({
  ...episodeSettingsSchema.shape,
  ...rewardSettingsSchema.shape,
  gatesForGpt: z.boolean().describe("Whether the GPT condition is gated too. If not, two things set it apart"),
  gateExamples: z.int().min(50).max(200_000).describe("Pieces of guidance, true and false, that train the gates"),
  fitEpochs: z.number().min(0.01).max(100).describe("Supervised start: passes over the reference guidance"),
  fitBatchSize: z.int().min(1).max(4096).describe("Supervised start: examples per step"),
  fitLearningRate: z.number().min(1e-8).max(1).describe("Supervised start: peak learning rate"),
  steps: z.int().min(1).max(100_000).describe("GRPO: batches of rollouts"),
  positionsPerStep: z.int().min(1).max(4096).describe("GRPO: positions in a batch"),
  rolloutsPerPosition: z.int().min(2).max(64).describe("GRPO: the size of a group"),
  updatesPerStep: z.int().min(1).max(16).describe("GRPO: updates on each batch. Clipping acts from the second"),
  learningRate: z.number().min(1e-8).max(1).describe("GRPO: learning rate"),
  clipRange: z.number().min(0.01).max(1).describe("GRPO: how far a probability ratio may move from 1"),
  klWeight: z.number().min(0).max(10).describe("GRPO: weight of the KL divergence from the supervised start"),
  validateEvery: z.int().min(1).max(100_000).describe("GRPO: steps between validations"),
  studyPositions: z.int().min(1).max(1000).describe("Held-out positions in the drafted study"),
});
export type TutorRecipe = z.infer<typeof tutorRecipeSchema>;
