import type { Trained } from "../../../core/jobs/training.ts";
import type { CheckTutorInput, FitTutorInput, ReinforceTutorInput } from "../../../core/jobs/tutoring.ts";
import type { Episode } from "../../../core/tutoring/episode.ts";
import type { TutorRecipe } from "../../../core/tutoring/recipe.ts";
import type { JobContext } from "../job-context.ts";

/** What a kind of tutor does. */
export interface TutorFamily<Recipe> {
  /** The supervised start of every condition. */
  fit(input: FitTutorInput<Recipe>, context: JobContext): Promise<Trained>;
  reinforce(input: ReinforceTutorInput<Recipe>, context: JobContext): Promise<Trained>;
  /** One piece of guidance for each episode, sampled as in training, with the same seed for every condition. */
  write(input: CheckTutorInput<Recipe>, episodes: Episode[], context: JobContext): Promise<string[]>;
}

export async function tutorFamilyOf(recipe: TutorRecipe): Promise<TutorFamily<TutorRecipe>> {
  return "baseModel" in recipe
    ? (await import("./language-model/model-tutor.ts")).modelTutor
    : (await import("./compact/compact-tutor.ts")).compactTutor;
}
