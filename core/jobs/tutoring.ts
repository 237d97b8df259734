/** The jobs of a tutor training, in the order that they run. */
import { z } from "zod";
import type { Episode } from "../tutoring/episode.ts";
import type { FalseClaim } from "../tutoring/false-claim.ts";
import type { EpisodeSettings, RewardSettings, TutorRecipe } from "../tutoring/recipe.ts";
import type { Reward } from "../tutoring/reward.ts";
import { type FileRef, fileRefSchema } from "./protocol.ts";

export interface ScorePositionsInput {
  pool: FileRef;
  /** In the dataset's order. */
  students: { id: string; test: FileRef }[];
  /** Synthetic games are scored by the built-in search, so that the demo is the same on every machine. */
  isSynthetic: boolean;
  settings: EpisodeSettings;
}

/** Gzipped JSON Lines of `Episode`. No position is in two of the files. */
const episodeFileSchema = z.object({ file: fileRefSchema, count: z.int().min(1) });

export const episodeSetSchema = z.object({
  train: episodeFileSchema,
  validation: episodeFileSchema,
  heldOut: episodeFileSchema,
  /** Such as "Stockfish 15.1 at depth 8". */
  scoredBy: z.string(),
  /** Positions that this job searched, and those that it took from the cache. */
  searched: z.int(),
  cached: z.int(),
  /** What a reader of the results should know. */
  notes: z.array(z.string()),
});
export type EpisodeSet = z.infer<typeof episodeSetSchema>;

/** A trained simulator. Without `student`, it is the pooled one and is told nothing of anybody. */
export type FrozenSimulator = ({ kind: "compact" } | { kind: "language-model"; baseModel: string }) & {
  pooled: FileRef;
  student: { adapter: FileRef; train: FileRef } | null;
};

export interface TrainGatesInput {
  simulator: FrozenSimulator;
  episodes: EpisodeSet;
  examples: number;
  /** Whether the job's endpoint labels the examples too. */
  hasJudge: boolean;
  seed: number;
}

const classScoreSchema = z.object({
  name: z.string(),
  f1: z.number(),
  /** Examples of this class among those that were scored. */
  examples: z.int(),
});

/** Scored on positions that neither trained nor calibrated the heads. */
export const gateSetSchema = z.object({
  heads: fileRefSchema,
  styleAccuracy: z.number(),
  styles: z.array(classScoreSchema),
  falseClaims: z.array(classScoreSchema.extend({ weight: z.number(), calibrationError: z.number() })),
  /** The judge model, if one added labels. */
  judge: z.string().nullable(),
});
export type GateSet = z.infer<typeof gateSetSchema>;

export interface RewardSpec {
  /** The gates read its hidden state, whoever revises the move. */
  simulator: FrozenSimulator;
  /** "endpoint" is the job's own, prompted as the student. */
  reviser: "simulator" | "endpoint";
  heads: FileRef | null;
  settings: RewardSettings;
}

/** Both training jobs give a `Trained`. */
export interface FitTutorInput<Recipe = TutorRecipe> {
  recipe: Recipe;
  episodes: EpisodeSet;
  /** The dataset's pool, whose guidance a language model starts from. */
  corpus?: FileRef;
  seed: number;
}

export interface ReinforceTutorInput<Recipe = TutorRecipe> extends FitTutorInput<Recipe> {
  start: FileRef;
  reward: RewardSpec;
}

/** Has a point at each step of GRPO at which an endpoint left rollouts without a reward. */
export const UNANSWERED_CURVE = "unanswered rollouts";

export interface CheckTutorInput<Recipe = TutorRecipe> extends FitTutorInput<Recipe> {
  weights: FileRef;
  /** StudentSim's, for every condition alike. */
  reward: RewardSpec;
  /** A compact simulator that no condition was trained against. */
  auditor: FileRef;
}

/** One held-out position under one condition. */
export interface CheckedRollout extends Reward, Pick<Episode, "studentId" | "wrongMove"> {
  episodeId: string;
  fen: string;
  bestMove: string;
  guidance: string;
  falseClaims: FalseClaim[];
  /** Whether it spells out a move that is better than the mistake. */
  statesAnswer: boolean;
  auditorMove: string | null;
  auditorGain: number;
}

export const CHECKS = ["reward", "centipawnGain", "auditorGain", "falseClaims", "statesAnswer"] as const;
export type Check = (typeof CHECKS)[number];

export const checkTutorResultSchema = z.object({
  /** One file of `CheckedRollout` for each student with a held-out position, and the means over it. */
  students: z.array(
    z.object({
      studentId: z.uuid(),
      rollouts: fileRefSchema,
      positions: z.int(),
      means: z.record(z.enum(CHECKS), z.number()),
    }),
  ),
});
export type CheckTutorResult = z.infer<typeof checkTutorResultSchema>;
