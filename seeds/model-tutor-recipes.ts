import type { ModelTutorRecipe } from "../core/tutoring/language-model/recipe.ts";
import { PAPER_RECIPES, SMALL_RECIPE } from "./model-recipes.ts";
import { TUTOR_DEFAULTS } from "./tutor-recipes.ts";

const { precision, loraDropout, loraTargetModules, schedule, beta1, beta2, weightDecay, gradientClip } =
  PAPER_RECIPES.chess;

/** The authors' tutor_sft and tutor_rl configs. */
export const PAPER_TUTOR_RECIPE: ModelTutorRecipe = {
  ...TUTOR_DEFAULTS,
  ...{ precision, loraDropout, loraTargetModules, schedule, beta1, beta2, weightDecay, gradientClip },
  baseModel: "Qwen/Qwen3-VL-8B-Instruct",
  minimumGpus: 4,
  engineDepth: 10,
  gradientCheckpointing: true,
  perDeviceBatch: 2,
  maxTokens: 2048,
  loraRank: 32,
  loraAlpha: 64,
  showsBoard: true,
  maxPixels: 200_704,
  gateForm: "paper",
  gatesForGpt: false,
  fitExamples: 20_000,
  untaggedShare: 0.25,
  fitEpochs: 1,
  fitBatchSize: 256,
  fitLearningRate: 1e-4,
  fitWarmup: 20,
  fitCheckpointSteps: 200,
  reinforces: "all-weights",
  steps: 20,
  positionsPerStep: 112,
  rolloutsPerPosition: 4,
  updatesPerStep: 1,
  learningRate: 1e-6,
  clipRange: 0.2,
  klWeight: 0.01,
  checkpointSteps: 5,
  validateEvery: 5,
  validationPositions: 256,
  maxGuidanceTokens: 512,
  temperature: 1,
  topP: 1,
};

const LORA_TUTOR_RECIPE: ModelTutorRecipe = {
  ...PAPER_TUTOR_RECIPE,
  minimumGpus: 1,
  gateForm: "safe",
  gatesForGpt: true,
  fitWarmup: 0.05,
  reinforces: "adapter",
  learningRate: 1e-5,
};

export const SMALL_TUTOR_RECIPE: ModelTutorRecipe = {
  ...LORA_TUTOR_RECIPE,
  baseModel: SMALL_RECIPE.baseModel,
  minimumGpus: 0,
  gradientCheckpointing: false,
  perDeviceBatch: 8,
  loraRank: 16,
  loraAlpha: 32,
  loraDropout: 0,
  showsBoard: false,
  engineDepth: TUTOR_DEFAULTS.engineDepth,
  heldOutPositions: 60,
  fitExamples: 800,
  fitBatchSize: 8,
  fitLearningRate: 1e-3,
  fitCheckpointSteps: 20,
  steps: 10,
  positionsPerStep: 4,
  learningRate: 1e-4,
  validationPositions: 16,
  maxGuidanceTokens: 64,
};

export const MODEL_TUTOR_RECIPES: { name: string; description: string; settings: ModelTutorRecipe }[] = [
  {
    name: "tutor-lora",
    description:
      "Qwen3-VL-8B at the paper's scale, with LoRA and the same safe gates for both rewards. It needs a GPU.",
    settings: LORA_TUTOR_RECIPE,
  },
  {
    name: "tutor-lora-small",
    description: "A tutor of 135 million parameters, to try the pipeline. A CPU will do.",
    settings: SMALL_TUTOR_RECIPE,
  },
  {
    name: "tutor-paper",
    description: "The paper's settings: GRPO on all weights, its form of the gates, and none for GPT. It needs 4 GPUs.",
    settings: PAPER_TUTOR_RECIPE,
  },
];
