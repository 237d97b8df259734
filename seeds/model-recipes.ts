import type { ModelRecipe } from "../core/language-models/recipe.ts";
import { DOMAINS, type Domain } from "../core/records.ts";

const chess: ModelRecipe = {
  baseModel: "Qwen/Qwen3-4B-Instruct-2507",
  minimumGpus: 1,
  precision: "bf16",
  gradientCheckpointing: true,
  perDeviceBatch: 4,
  maxTokens: 4096,
  guidedShare: 0.2,
  loraRank: 128,
  loraAlpha: 256,
  loraDropout: 0.05,
  loraTargetModules: ["q_proj", "k_proj", "v_proj", "o_proj", "gate_proj", "up_proj", "down_proj"],
  schedule: "cosine",
  beta1: 0.9,
  beta2: 0.95,
  weightDecay: 0.1,
  gradientClip: 1,
  checkpointSteps: 50,
  pooledRecords: 100_000,
  pooledEpochs: 1,
  pooledBatchSize: 256,
  pooledLearningRate: 1e-4,
  pooledWarmup: 100,
  studentRecords: 1000,
  studentEpochs: 3,
  studentBatchSize: 256,
  studentLearningRate: 5e-5,
  studentWarmup: 30,
};

/** The authors' configs, with the amounts of data that the paper reports. */
export const PAPER_RECIPES: Record<Domain, ModelRecipe> = {
  chess,
  l2: { ...chess, pooledRecords: 7800, pooledEpochs: 3, studentRecords: 73, studentBatchSize: 8 },
  math: { ...chess, pooledRecords: 23_400, studentRecords: 153 },
};

const SCALED_WARMUP = { pooledWarmup: 0.05, studentWarmup: 0.05 };

export const SMALL_RECIPE: ModelRecipe = {
  ...chess,
  ...SCALED_WARMUP,
  baseModel: "HuggingFaceTB/SmolLM2-135M-Instruct",
  minimumGpus: 0,
  gradientCheckpointing: false,
  perDeviceBatch: 8,
  maxTokens: 2048,
  guidedShare: 0.3,
  loraRank: 16,
  loraAlpha: 32,
  loraDropout: 0,
  checkpointSteps: 20,
  pooledRecords: 800,
  pooledEpochs: 1,
  pooledBatchSize: 8,
  pooledLearningRate: 1e-3,
  studentRecords: 48,
  studentEpochs: 1,
  studentBatchSize: 8,
  studentLearningRate: 2e-4,
};

export const MODEL_RECIPES = DOMAINS.flatMap((domain) => [
  {
    domain,
    name: "lora",
    description: "The paper's LoRA on Qwen3-4B, with a warmup that is scaled to the run. It needs a GPU.",
    settings: { ...PAPER_RECIPES[domain], ...SCALED_WARMUP },
  },
  {
    domain,
    name: "lora-small",
    description: "LoRA on a model of 135 million parameters, to try the pipeline. A CPU will do.",
    settings: SMALL_RECIPE,
  },
  {
    domain,
    name: "paper",
    description: "The paper's settings exactly, down to a warmup that outlasts stage 2. It needs a GPU.",
    settings: PAPER_RECIPES[domain],
  },
]);
