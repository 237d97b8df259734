import type { ChessRecipe } from "../core/domains/chess/recipe.ts";
import type { TutorRecipe } from "../core/tutoring/recipe.ts";
import { QUICK_CHESS_RECIPE } from "./chess-recipes.ts";

export const DEFAULT_TUTOR_RECIPE = "tutor-compact";
export const DEMO_TUTOR_RECIPE = "tutor-compact-quick";

/** The reward's constants are the paper's. */
export const TUTOR_DEFAULTS: TutorRecipe = {
  trainPositions: 2000,
  heldOutPositions: 600,
  leastLoss: 100,
  engineDepth: 6,
  clipCentipawns: 1500,
  scaleCentipawns: 500,
  illegalReward: -1,
  gateForm: "safe",
  preferredMode: "socratic",
  styleStrength: 2,
  perceptionStrength: 3,
  gatesForGpt: true,
  gateExamples: 8000,
  fitEpochs: 4,
  fitBatchSize: 64,
  fitLearningRate: 0.005,
  steps: 100,
  positionsPerStep: 32,
  rolloutsPerPosition: 8,
  updatesPerStep: 2,
  learningRate: 0.001,
  clipRange: 0.2,
  klWeight: 0.01,
  validateEvery: 10,
  studyPositions: 30,
};

export const TUTOR_RECIPES: { name: string; description: string; settings: TutorRecipe }[] = [
  { name: DEFAULT_TUTOR_RECIPE, description: "A compact tutor, which chooses what to say.", settings: TUTOR_DEFAULTS },
  {
    name: DEMO_TUTOR_RECIPE,
    description: "A first look at tutor training, in seconds.",
    settings: {
      ...TUTOR_DEFAULTS,
      trainPositions: 240,
      heldOutPositions: 72,
      gateExamples: 2500,
      fitBatchSize: 16,
      steps: 30,
      positionsPerStep: 16,
      learningRate: 0.003,
      validateEvery: 5,
      studyPositions: 12,
    },
  },
];

/** The second simulator, against which no tutor trains. It is only ever asked to revise a move. */
export const AUDITOR_RECIPE: ChessRecipe = { ...QUICK_CHESS_RECIPE, hiddenWidth: 64, guidedShare: 0.5 };
