/** Both stages of training LoRA adapters on a language model. */
import { z } from "zod";

/** A model on the Hugging Face Hub, or a folder where the job runs. Never something that could pass for an option. */
export const baseModelSchema = z
  .string()
  .trim()
  .max(1000)
  .regex(/^(\w[\w.-]*(\/\w[\w.-]*)?|\/[^\0\n]+)$/, "name a model as owner/name, or a folder by its whole path");

const records = z.int().min(1).max(1_000_000);
const epochs = z.number().min(0.01).max(100);
const batchSize = z.int().min(1).max(65_536);
const learningRate = z.number().min(1e-8).max(0.1);
const warmup = z.number().min(0).max(1_000_000);
const share = z.number().min(0).lt(1);

export const modelSettingsSchema = z.strictObject({
  baseModel: baseModelSchema.describe("An instruction-tuned model on the Hugging Face Hub, or its folder"),
  minimumGpus: z.int().min(0).max(64).describe("A launch that cannot have this many is refused. 0 allows a CPU"),
  precision: z.enum(["bf16", "fp16", "fp32"]).describe("Floating-point format on a GPU. A CPU uses fp32"),
  gradientCheckpointing: z.boolean().describe("Whether activations are recomputed to save memory"),
  perDeviceBatch: z.int().min(1).max(256).describe("The most records in one forward pass. Lower it to save memory"),
  maxTokens: z.int().min(16).max(131_072).describe("Longer records are left out of training"),
  guidedShare: z.number().min(0).max(0.9).describe("Share of training records that are guided"),
  loraRank: z.int().min(1).max(1024).describe("Rank of the adapter"),
  loraAlpha: z.int().min(1).max(4096).describe("The adapter's update is scaled by alpha over rank"),
  loraDropout: share.describe("Dropout on the adapter's input"),
  loraTargetModules: z
    .array(z.string().regex(/^\w{1,100}$/))
    .min(1)
    .max(100)
    .describe("The layers that are adapted"),
  schedule: z.enum(["cosine", "linear", "constant_with_warmup"]).describe("How the rate falls after its peak"),
  beta1: share.describe("AdamW's decay of the gradient's running mean"),
  beta2: share.describe("AdamW's decay of its square's"),
  weightDecay: z.number().min(0).max(1).describe("AdamW's weight decay"),
  gradientClip: z.number().min(0).max(1000).describe("The largest norm of a gradient. 0 clips nothing"),
  checkpointSteps: z
    .int()
    .min(1)
    .max(1_000_000)
    .describe("Steps between the checkpoints that a new attempt starts from"),
  pooledRecords: records.describe("Stage 1: the most records to draw from the pool"),
  pooledEpochs: epochs.describe("Stage 1: passes over those records"),
  pooledBatchSize: batchSize.describe("Stage 1: records per step, on any number of GPUs"),
  pooledLearningRate: learningRate.describe("Stage 1: peak learning rate"),
  pooledWarmup: warmup.describe("Stage 1: steps until the peak or, below 1, a share of the run (a quarter at most)"),
  studentRecords: records.describe("Stage 2: the most records to draw from a student's"),
  studentEpochs: epochs.describe("Stage 2: passes over those records"),
  studentBatchSize: batchSize.describe("Stage 2: records per step"),
  studentLearningRate: learningRate.describe("Stage 2: peak learning rate"),
  studentWarmup: warmup.describe("Stage 2: steps until the peak or, below 1, a share of the run (a quarter at most)"),
});

export const modelRecipeSchema = modelSettingsSchema.superRefine((recipe, context) => {
  for (const stage of ["pooled", "student"] as const) {
    const settings = stageOf(recipe, stage);
    if (warmupStepsOf(settings) > 0 && stepsOf(settings) === 1) {
      const message = "A stage of one step learns nothing while it warms up. Give it more steps, or no warmup";
      context.addIssue({ code: "custom", path: [`${stage}Warmup`], message });
    }
  }
});
export type ModelRecipe = z.infer<typeof modelSettingsSchema>;

export type StageName = "pooled" | "student";

interface Stage {
  records: number;
  epochs: number;
  batchSize: number;
  learningRate: number;
  warmup: number;
}

export function stageOf(recipe: ModelRecipe, stage: StageName): Stage {
  return {
    records: recipe[`${stage}Records`],
    epochs: recipe[`${stage}Epochs`],
    batchSize: recipe[`${stage}BatchSize`],
    learningRate: recipe[`${stage}LearningRate`],
    warmup: recipe[`${stage}Warmup`],
  };
}

export function stepsOf({ records, batchSize, epochs }: Stage): number {
  return Math.ceil(Math.ceil(records / batchSize) * epochs);
}

/** A warmup's first step has a rate of zero, so a share never makes one of a run that is too short to spare it. */
export function warmupStepsOf(stage: Stage): number {
  const steps = stepsOf(stage);
  return stage.warmup >= 1
    ? Math.floor(stage.warmup)
    : Math.min(Math.ceil(stage.warmup * steps), Math.floor(steps / 4));
}

/** Says so if the rate would never fall from its peak, or never reach it. */
export function warmupCaveat(stage: Stage): string | null {
  const steps = stepsOf(stage);
  if (stage.warmup < Math.max(steps, 1)) return null;
  const peak = Math.round((100 * steps) / stage.warmup);
  const outcome =
    peak === 100 ? "takes the whole run" : `outlasts the run, and the rate never passes ${peak}% of its peak`;
  return `On ${stage.records.toLocaleString("en")} records it runs for ${steps} steps, so its warmup of ${stage.warmup} ${outcome}.`;
}

export const isModelRecipe = (settings: object | null): settings is ModelRecipe =>
  settings !== null && "baseModel" in settings;
