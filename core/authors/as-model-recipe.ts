import type { ModelRecipe } from "../language-models/recipe.ts";
import type { LoraRecipe } from "./lora-recipe.ts";

/** One of the authors' configs is one stage, so `rest` gives the other. The result has yet to be validated. */
export function asModelRecipe(config: LoraRecipe, rest: ModelRecipe): object {
  const { baseModel, precision, gradientCheckpointing, perDeviceBatch } = config;
  const { loraRank, loraAlpha, loraDropout, loraTargetModules } = config;
  const stage = config.stage === 1 ? "pooled" : "student";
  return {
    ...rest,
    ...{ baseModel, precision, gradientCheckpointing, perDeviceBatch },
    ...{ loraRank, loraAlpha, loraDropout, loraTargetModules },
    maxTokens: config.maxSeqLen,
    guidedShare: config.multiTurnRatio,
    schedule: config.optimizerSchedule,
    beta1: config.optimizerBeta1,
    beta2: config.optimizerBeta2 ?? rest.beta2,
    weightDecay: config.optimizerWeightDecay,
    gradientClip: config.optimizerGradClip,
    checkpointSteps: config.saveFreq,
    [`${stage}Epochs`]: config.epochs,
    [`${stage}BatchSize`]: config.effectiveBatch,
    [`${stage}LearningRate`]: config.optimizerLearningRate,
    [`${stage}Warmup`]: config.optimizerWarmupSteps,
  };
}
