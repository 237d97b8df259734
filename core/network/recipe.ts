import { z } from "zod";

const examples = z.int().min(1).max(100_000_000);
const epochs = z.number().min(0.01).max(10_000);
const batchSize = z.int().min(1).max(1024);
const learningRate = z.number().min(1e-6).max(1);

/** The settings that every compact simulator has. */
export const twoStageRecipeSchema = z.strictObject({
  embeddingWidth: z.int().min(4).max(128).describe("Size of the vectors learned for categories and words"),
  hiddenWidth: z.int().min(8).max(512).describe("Size of the hidden layers"),
  guidedShare: z.number().min(0).max(0.9).describe("Share of training examples that are guided records"),
  wordDropout: z.number().min(0).max(0.9).describe("Share of the words of guidance that training hides"),
  weightDecay: z.number().min(0).max(1).describe("AdamW's weight decay"),
  pooledEpochs: epochs.describe("Stage 1: passes over the pool"),
  pooledMaxExamples: examples.describe("Stage 1: the most examples to train on, which bounds its time"),
  pooledBatchSize: batchSize.describe("Stage 1: examples per step"),
  pooledLearningRate: learningRate.describe("Stage 1: peak learning rate of the layers"),
  embeddingLearningRate: learningRate.describe("Stage 1: peak learning rate of the embeddings"),
  adapterRank: z.int().min(1).max(64).describe("Stage 2: rank of a student's adapter"),
  adapterEpochs: epochs.describe("Stage 2: passes over a student's training records"),
  adapterMaxExamples: examples.describe("Stage 2: the most examples to train on for each student"),
  adapterBatchSize: batchSize.describe("Stage 2: examples per step"),
  adapterLearningRate: z
    .number()
    .min(0)
    .max(1)
    .describe("Stage 2: peak learning rate. At 0 a student has only their history"),
});
export type TwoStageRecipe = z.infer<typeof twoStageRecipeSchema>;

const STAGE_TWO = [
  "adapterRank",
  "adapterEpochs",
  "adapterMaxExamples",
  "adapterBatchSize",
  "adapterLearningRate",
  "studentRecords",
] as const;
const GUIDANCE = ["guidedShare", "wordDropout"] as const;
const PRIORS = ["priorExamples"] as const;
type Sometimes = (typeof GUIDANCE | typeof PRIORS)[number];

export type StageOneSettings<Recipe = TwoStageRecipe> = Omit<Recipe, (typeof STAGE_TWO)[number] | Sometimes> &
  Partial<Pick<Recipe, Sometimes & keyof Recipe>>;

/** Only what stage 1 uses, so that experiments that differ in the rest can share its result. */
export function stageOneSettings(recipe: object, uses: { guidance: boolean; priors: boolean }): object {
  const unused: string[] = [...STAGE_TWO, ...(uses.guidance ? [] : GUIDANCE), ...(uses.priors ? [] : PRIORS)];
  return Object.fromEntries(Object.entries(recipe).filter(([name]) => !unused.includes(name)));
}
