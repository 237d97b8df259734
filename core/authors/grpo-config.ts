/** What one of the authors' tutor_rl configs says. Each name is a section, then a key. */
import { z } from "zod";
import { GUIDANCE_MODES } from "../domains/chess/guidance/wording.ts";

const count = z.int().min(0);
/** Read, and of no use here: the launch and the earlier jobs decide these. */
const unused = z.unknown();
const only = <Value extends string | number | boolean>(value: Value): z.ZodLiteral<Value> =>
  z.literal(value, `only ${value} is supported`);

export const grpoConfigSchema = z
  .strictObject({
    trainingTrainBatchSize: count,
    trainingPpoMiniBatchSize: count,
    trainingPpoMicroBatchSizePerGpu: count,
    trainingKlLossCoef: z.number(),
    trainingUseKlLoss: z.boolean(),
    trainingActorLearningRate: z.number(),
    trainingRolloutsPerPrompt: count,
    trainingRolloutTemperature: z.number(),
    trainingRolloutTopP: z.number(),
    trainingMaxResponseLength: count,
    trainingTotalSteps: count,
    trainingSaveFreq: count,
    trainingTestFreq: count,
    trainingActorLoraRank: count,
    trainingGpuLayoutNTrainerGpus: count,
    rewardStyleGatePreferred: z.enum(GUIDANCE_MODES),
    rewardMateClipCp: z.number(),
    rewardScaleCp: z.number(),
    rewardIllegalReward: z.number(),

    trainingAdvantageEstimator: only("grpo"),
    trainingUseKlInReward: only(false),
    trainingKlLossType: only("low_var_kl"),
    trainingEntropyCoeff: only(0),
    trainingRolloutTopK: only(-1),

    trainingActorSftBase: unused,
    trainingOutputDir: unused,
    trainingPlaygroundTrain: unused,
    trainingPlaygroundVal: unused,
    trainingRolloutEngine: unused,
    trainingMaxPromptLength: unused,
    trainingEvalCheckpointStep: unused,
    trainingSeed: unused,
    trainingGpuLayoutNRolloutGpus: unused,
    trainingGpuLayoutNRewardSimGpus: unused,
    trainingGpuLayoutNStyleGateGpus: unused,
    rewardRewardSimulatorPath: unused,
    rewardRewardTablePath: unused,
    rewardHeadsCheckpointPath: unused,
    rewardHeadsMetricsPath: unused,
    rewardStudentModel: unused,
  })
  .partial()
  .refine(({ trainingTrainBatchSize: batch, trainingPpoMiniBatchSize: part = batch }) => part === batch, {
    path: ["trainingPpoMiniBatchSize"],
    message: "an update takes the whole batch, so this must equal train_batch_size",
  });
export type GrpoConfig = z.infer<typeof grpoConfigSchema>;
