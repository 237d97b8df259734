import type { MathRecipe } from "../core/domains/math/recipe.ts";

const compact: MathRecipe = {
  embeddingWidth: 8,
  hiddenWidth: 32,
  guidedShare: 0.2,
  wordDropout: 0.25,
  weightDecay: 0.05,
  pooledEpochs: 4,
  pooledMaxRecords: 200_000,
  pooledMaxExamples: 800_000,
  pooledBatchSize: 256,
  pooledLearningRate: 0.006,
  embeddingLearningRate: 0.05,
  adapterRank: 2,
  adapterEpochs: 2,
  adapterMaxExamples: 5_000,
  adapterBatchSize: 64,
  adapterLearningRate: 0.005,
};

const quick: MathRecipe = {
  ...compact,
  hiddenWidth: 16,
  pooledMaxRecords: 30_000,
  pooledMaxExamples: 100_000,
  adapterMaxExamples: 500,
};

export const MATH_RECIPES: { name: string; description: string; settings: MathRecipe }[] = [
  { name: "compact", description: "The compact network in full.", settings: compact },
  { name: "compact-quick", description: "A first look in seconds.", settings: quick },
];
