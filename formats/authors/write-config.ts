/** One stage of a recipe as a training config that both revisions of the authors' code accept. */
import { stringify } from "yaml";
import { InputError } from "../../core/input-error.ts";
import { type ModelRecipe, type StageName, stageOf, warmupStepsOf } from "../../core/language-models/recipe.ts";

export const STUDENT_PLACEHOLDER = "{student_id}";

/** The later revision leaves it to ms-swift, and crashes on the key. */
const BETA2 = 0.95;
/** The later revision's default. The earlier one crashes on the key. */
const MODEL_TYPE = "qwen3";
/** PyYAML reads an exponent as a number only after a decimal point. */
const BARE_EXPONENT = /^( *\w+: \d+)(e-\d+)$/gm;

export interface ConfigRun {
  stage: StageName;
  seed: number;
  processes: number;
  /** In the shortest run that the config is for. */
  records: number;
  /** Absolute, as their `train` passes these on whatever its folder variables say. */
  dataPath: string;
  outputDir: string;
  initialAdapter?: string;
  modelType?: string;
}

/** Refuses a recipe that the authors' trainer could not follow on that many processes. */
export function checkTrainable(recipe: ModelRecipe, stage: StageName, processes: number): void {
  const { batchSize } = stageOf(recipe, stage);
  if (batchSize % processes !== 0)
    throw new InputError(`${processes} GPUs cannot share the recipe's batch of ${batchSize} evenly.`);
  if (recipe.beta2 !== BETA2)
    throw new InputError(`The recipe's beta2 is ${recipe.beta2}, and the authors' trainer always uses ${BETA2}.`);
}

function largestDivisor(whole: number, most: number): number {
  return whole % most === 0 ? most : largestDivisor(whole, most - 1);
}

export function writeTrainingConfig(recipe: ModelRecipe, run: ConfigRun): string {
  const { stage, seed, processes, records, modelType = MODEL_TYPE } = run;
  checkTrainable(recipe, stage, processes);
  const { batchSize, epochs, learningRate } = stageOf(recipe, stage);
  const perDevice = largestDivisor(batchSize / processes, recipe.perDeviceBatch);
  const config = {
    base_model: recipe.baseModel,
    model_type: modelType === MODEL_TYPE ? undefined : modelType,
    stage: stage === "pooled" ? 1 : 2,
    data_path: run.dataPath,
    output_dir: run.outputDir,
    initial_adapter: run.initialAdapter,
    per_device_batch: perDevice,
    gradient_accumulation: batchSize / processes / perDevice,
    world_size: processes,
    effective_batch: batchSize,
    max_seq_len: recipe.maxTokens,
    precision: recipe.precision,
    gradient_checkpointing: recipe.gradientCheckpointing,
    epochs,
    multi_turn_ratio: recipe.guidedShare,
    save_freq: recipe.checkpointSteps,
    save_total_limit: 1,
    trainer_seed: seed,
    data_sampler_seed: seed,
    lora: {
      rank: recipe.loraRank,
      alpha: recipe.loraAlpha,
      dropout: recipe.loraDropout,
      target_modules: recipe.loraTargetModules,
    },
    optimizer: {
      learning_rate: learningRate,
      warmup_steps: warmupStepsOf({ ...stageOf(recipe, stage), records }),
      schedule: recipe.schedule,
      beta1: recipe.beta1,
      weight_decay: recipe.weightDecay,
      grad_clip: recipe.gradientClip,
    },
  };
  const text = stringify(config, {
    defaultStringType: "QUOTE_DOUBLE",
    defaultKeyType: "PLAIN",
    doubleQuotedAsJSON: true,
  });
  return text.replace(BARE_EXPONENT, "$1.0$2");
}
