import type { CompactRecipe } from "../core/recipes.ts";

export const DEFAULT_RECIPE = "compact";
export const DEMO_RECIPE = "compact-quick";

const compact: CompactRecipe = {
  embeddingWidth: 32,
  hiddenWidth: 96,
  guidedShare: 0.2,
  wordDropout: 0.25,
  candidates: 16,
  weightDecay: 0.02,
  // A second pass mostly learns a small pool of real games by heart.
  pooledEpochs: 1,
  pooledMaxExamples: 800_000,
  pooledBatchSize: 256,
  pooledLearningRate: 0.004,
  embeddingLearningRate: 0.025,
  adapterRank: 8,
  adapterEpochs: 2,
  adapterMaxExamples: 20_000,
  adapterBatchSize: 64,
  adapterLearningRate: 0.002,
};

const quick: CompactRecipe = {
  ...compact,
  embeddingWidth: 16,
  hiddenWidth: 48,
  candidates: 12,
  pooledMaxExamples: 70_000,
  pooledBatchSize: 128,
  adapterMaxExamples: 2_000,
};

export const BUILT_IN_RECIPES: { name: string; description: string; settings: CompactRecipe }[] = [
  { name: DEFAULT_RECIPE, description: "The compact network in full.", settings: compact },
  { name: DEMO_RECIPE, description: "A first look in seconds.", settings: quick },
];
