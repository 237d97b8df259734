import type { ChessRecipe } from "../core/domains/chess/recipe.ts";

const compact: ChessRecipe = {
  embeddingWidth: 32,
  hiddenWidth: 96,
  guidedShare: 0.2,
  wordDropout: 0.25,
  candidates: 12,
  weightDecay: 0.02,
  // A second pass mostly learns a small pool of real games by heart.
  pooledEpochs: 1,
  poolPlayers: 1_000_000,
  pooledMaxExamples: 800_000,
  pooledBatchSize: 256,
  pooledLearningRate: 0.004,
  embeddingLearningRate: 0.025,
  priorExamples: 30_000,
  studentRecords: 1_000_000,
  adapterRank: 8,
  adapterEpochs: 2,
  adapterMaxExamples: 20_000,
  adapterBatchSize: 64,
  adapterLearningRate: 0.002,
};

export const QUICK_CHESS_RECIPE: ChessRecipe = {
  ...compact,
  embeddingWidth: 16,
  hiddenWidth: 48,
  pooledMaxExamples: 70_000,
  pooledBatchSize: 128,
  priorExamples: 10_000,
  adapterMaxExamples: 2_000,
};

export const CHESS_RECIPES: { name: string; description: string; settings: ChessRecipe }[] = [
  { name: "compact", description: "The compact network in full.", settings: compact },
  { name: "compact-quick", description: "A first look in seconds.", settings: QUICK_CHESS_RECIPE },
];
