import type { ModelRecipe } from "../language-models/recipe.ts";
import type { LoraRecipe } from "./lora-recipe.ts";

/** What a simulator's recipe and a tutor's both take from a config. */
export function adapterSettings(config: LoraRecipe, rest: Pick<ModelRecipe, "beta2">): object {
  const { baseModel, precision, gradientCheckpointing, perDeviceBatch } = config;
  const { loraRank, loraAlpha, loraDropout, loraTargetModules } = config;
  return {
    ...{ baseModel, precision, gradientCheckpointing, perDeviceBatch },
    ...{ loraRank, loraAlpha, loraDropout, loraTargetModules },
    maxTokens: config.maxSeqLen,
    schedule: config.optimizerSchedule,
    beta1: config.optimizerBeta1,
    beta2: config.optimizerBeta2 ?? rest.beta2,
    weightDecay: config.optimizerWeightDecay,
    gradientClip: config.optimizerGradClip,
  };
}

/** One of the authors' configs is one stage, so `rest` gives the other. The result has yet to be validated. */
export function asModelRecipe(config: LoraRecipe, rest: ModelRecipe): object {
  const stage = config.stage === 1 ? "pooled" : "student";
  return {
    ...rest,
    ...adapterSettings(config, rest),
    guidedShare: config.multiTurnRatio,
    checkpointSteps: config.saveFreq,
    [`${stage}Epochs`]: config.epochs,
    [`${stage}BatchSize`]: config.effectiveBatch,
    [`${stage}LearningRate`]: config.optimizerLearningRate,
    [`${stage}Warmup`]: config.optimizerWarmupSteps,
  };
}
