import type { FitTutorInput, ReinforceTutorInput } from "../../core/jobs/tutoring.ts";
import { isModelRecipe } from "../../core/language-models/recipe.ts";
import type { Domain } from "../../core/records.ts";
import { importDataset } from "./datasets/import-job.ts";
import type { CompactFamily } from "./domains/domain-work.ts";
import { compactFamilyOf } from "./domains/index.ts";
import { evaluate } from "./evaluation/evaluate.ts";
import type { JobContext } from "./job-context.ts";
import { tutorFamilyOf } from "./tutoring/tutor-family.ts";

type Work = (input: never, context: JobContext) => Promise<object>;

type Trainer = Pick<CompactFamily<unknown, never>, "trainPooled" | "trainStudents">;

const trainerOf = ({ domain, recipe }: { domain: Domain; recipe: object }): Promise<Trainer> =>
  isModelRecipe(recipe) ? import("./language-model/training.ts") : compactFamilyOf(domain);

const trainPooled: Work = async (input, context) => (await trainerOf(input)).trainPooled(input, context);
const trainStudents: Work = async (input, context) => (await trainerOf(input)).trainStudents(input, context);

export const WORK: Record<string, Work> = {
  IMPORT: importDataset,
  FETCH_GAMES: async (input, context) => (await import("./lichess/fetch-job.ts")).fetchGames(input, context),
  ERASE: async (input, context) => (await import("./erasure/erase-job.ts")).erase(input, context),
  TRAIN_POOLED: trainPooled,
  TRAIN_NAIVE: trainPooled,
  TRAIN_STUDENTS: trainStudents,
  EVALUATE: evaluate,
  TRACE: async (input, context) => (await import("./tracing/trace-job.ts")).trace(input, context),
  SCORE_POSITIONS: async (input, context) =>
    (await import("./tutoring/episodes/score-positions.ts")).scorePositions(input, context),
  TRAIN_GATES: async (input, context) => (await import("./tutoring/gates/train-gates.ts")).trainGates(input, context),
  TRAIN_AUDITOR: trainPooled,
  FIT_TUTOR: async (input: FitTutorInput, context) => (await tutorFamilyOf(input.recipe)).fit(input, context),
  REINFORCE_TUTOR: async (input: ReinforceTutorInput, context) =>
    (await tutorFamilyOf(input.recipe)).reinforce(input, context),
  CHECK_TUTOR: async (input, context) => (await import("./tutoring/check-tutor.ts")).checkTutor(input, context),
  EXPORT_ONNX: async (input, context) => (await import("./serving/export-job.ts")).exportOnnx(input, context),
  REGISTER_ADAPTERS: async (input, context) =>
    (await import("./commands/register-job.ts")).registerAdapters(input, context),
  COMMAND: async (input, context) => (await import("./commands/command-job.ts")).runCommand(input, context),
};
