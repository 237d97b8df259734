import { z } from "zod";

export const TRACING_MODELS = {
  "sakt-skill":
    "Our own: attention over skills and item difficulty, with the forgetting map and counts of earlier answers.",
  "sakt-mi": "SAKT with ACT-R's time decay joined to its attention.",
  sakt: "Self-attentive knowledge tracing, as published.",
  logistic: "Logistic regression on the item, the skill and counts of earlier successes and failures.",
  "item-mean": "The share of other students who got the item right.",
};
export type TracingModel = keyof typeof TRACING_MODELS;
export const TRACING_MODEL_NAMES = Object.keys(TRACING_MODELS) as TracingModel[];

/** The others run without times. `sakt-skill` then has no forgetting map. */
export const needsTimes = (model: TracingModel): boolean => model === "sakt-mi";

export const TRACING_PROTOCOLS = {
  lab: "Keeps repeated questions, and chooses the epoch on students who are held out of the training folds.",
  paper:
    "The SAKT-MI paper's, as far as we can tell: drops repeats, and chooses the epoch on the fold that it reports.",
};
type TracingProtocol = keyof typeof TRACING_PROTOCOLS;

export const tracingSettingsSchema = z
  .strictObject({
    protocol: z
      .enum(Object.keys(TRACING_PROTOCOLS) as TracingProtocol[])
      .default("lab")
      .describe("How the models are tested"),
    folds: z.int().min(2).max(10).default(4).describe("Parts that the students are split into"),
    seed: z.int32().min(0).default(42).describe("Decides the folds and the first weights"),
    window: z.int().min(2).max(500).default(100).describe("Answers that attention sees at once"),
    width: z.int().min(4).max(256).default(64).describe("Size of the embeddings and layers"),
    heads: z.int().min(1).max(16).default(4).describe("Attention heads"),
    dropout: z.number().min(0).max(0.9).default(0.2).describe("Share of activations that training hides"),
    decay: z.number().min(0.01).max(2).default(0.5).describe("ACT-R's d: a memory weighs days^-d"),
    batchSize: z.int().min(1).max(1024).default(16).describe("Windows per step"),
    learningRate: z.number().min(1e-6).max(1).default(0.002).describe("Adam's rate"),
    epochs: z.int().min(1).max(1000).default(40).describe("The most passes over the training students"),
    patience: z.int().min(1).max(1000).default(4).describe("Passes without a better validation loss before it stops"),
  })
  .refine(({ width, heads }) => width % heads === 0, { path: ["heads"], message: "It must divide the width" });
export type TracingSettings = z.infer<typeof tracingSettingsSchema>;
