import type { ModelTutorRecipe } from "../tutoring/language-model/recipe.ts";
import { adapterSettings } from "./as-model-recipe.ts";
import type { GrpoConfig } from "./grpo-config.ts";
import type { LoraRecipe } from "./lora-recipe.ts";

export type TutorConfig = LoraRecipe | GrpoConfig;
type Changes = { [Setting in keyof ModelTutorRecipe]?: ModelTutorRecipe[Setting] | undefined };

function supervisedSettings(config: LoraRecipe, rest: ModelTutorRecipe): Changes {
  return {
    ...adapterSettings(config, rest),
    showsBoard: config.maxPixels !== null || config.freezeVisionTower,
    maxPixels: config.maxPixels ?? undefined,
    fitEpochs: config.epochs,
    fitBatchSize: config.effectiveBatch,
    fitLearningRate: config.optimizerLearningRate,
    fitWarmup: config.optimizerWarmupSteps,
    fitCheckpointSteps: config.saveFreq,
  };
}

function grpoSettings(config: GrpoConfig): Changes {
  return {
    reinforces: config.trainingActorLoraRank ? "adapter" : "all-weights",
    loraRank: config.trainingActorLoraRank || undefined,
    minimumGpus: config.trainingGpuLayoutNTrainerGpus,
    perDeviceBatch: config.trainingPpoMicroBatchSizePerGpu,
    steps: config.trainingTotalSteps,
    positionsPerStep: config.trainingTrainBatchSize,
    rolloutsPerPosition: config.trainingRolloutsPerPrompt,
    learningRate: config.trainingActorLearningRate,
    klWeight: config.trainingUseKlLoss === false ? 0 : config.trainingKlLossCoef,
    temperature: config.trainingRolloutTemperature,
    topP: config.trainingRolloutTopP,
    maxGuidanceTokens: config.trainingMaxResponseLength,
    checkpointSteps: config.trainingSaveFreq,
    validateEvery: config.trainingTestFreq,
    preferredMode: config.rewardStyleGatePreferred,
    clipCentipawns: config.rewardMateClipCp,
    scaleCentipawns: config.rewardScaleCp,
    illegalReward: config.rewardIllegalReward,
  };
}

/** A config is either the supervised start or GRPO, and `rest` gives all else. The settings have yet to be validated. */
export function asTutorRecipe(config: TutorConfig, rest: ModelTutorRecipe): { settings: object; description: string } {
  const [part, changes] =
    "dataPath" in config ? ["The supervised start", supervisedSettings(config, rest)] : ["GRPO", grpoSettings(config)];
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  return {
    settings: { ...rest, ...Object.fromEntries(given) },
    description: `${part} is imported, and the rest is the paper's.`,
  };
}
