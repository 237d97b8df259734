import { z } from "zod";

const examples = z.int().min(1).max(100_000_000);
const epochs = z.number().min(0.01).max(100);
const batchSize = z.int().min(1).max(1024);
const learningRate = z.number().min(1e-6).max(1);

/** The settings that every compact simulator has. */
export const twoStageRecipeSchema = z.strictObject({
  embeddingWidth: z.int().min(4).max(128).describe("Size of the vectors learned for categories and words"),
  hiddenWidth: z.int().min(8).max(512).describe("Size of the hidden layers"),
  guidedShare: z.number().min(0).max(0.9).describe("Share of training examples that are guided records"),
  wordDropout: z.number().min(0).max(0.9).describe("Share of the words of guidance that training hides"),
  weightDecay: z.number().min(0).max(1).describe("AdamW's weight decay"),
  pooledEpochs: epochs.describe("Stage 1: passes over the pool"),
  pooledMaxExamples: examples.describe("Stage 1: the most examples to train on, which bounds its time"),
  pooledBatchSize: batchSize.describe("Stage 1: examples per step"),
  pooledLearningRate: learningRate.describe("Stage 1: peak learning rate of the layers"),
  embeddingLearningRate: learningRate.describe("Stage 1: peak learning rate of the embeddings"),
  adapterRank: z.int().min(1).max(64).describe("Stage 2: rank of a student's adapter"),
  adapterEpochs: epochs.describe("Stage 2: passes over a student's training records"),
  adapterMaxExamples: examples.describe("Stage 2: the most examples to train on for each student"),
  adapterBatchSize: batchSize.describe("Stage 2: examples per step"),
  adapterLearningRate: learningRate.describe("Stage 2: peak learning rate"),
});
export type TwoStageRecipe = z.infer<typeof twoStageRecipeSchema>;
