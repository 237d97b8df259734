/** The three conditions of a tutor training, and what sets them apart. */
import type { TutorRecipe } from "./recipe.ts";

export const NO_RL = "tutor-no-rl";
export const GPT = "tutor-gpt";
export const STUDENTSIM = "tutor-studentsim";
export type ConditionName = typeof NO_RL | typeof GPT | typeof STUDENTSIM;

export interface Design {
  conditions: ConditionName[];
  recipe: TutorRecipe;
  seed: number;
  /** In words: who revises the move under `STUDENTSIM`, and under `GPT`. */
  simulator: string;
  endpoint: string | null;
  /** Rollouts that the endpoint left without a reward. */
  unanswered: number;
}

export interface Aspect {
  name: string;
  /** One for each condition. */
  values: string[];
}

export const isGated = (condition: ConditionName, { gateForm, gatesForGpt }: TutorRecipe): boolean =>
  gateForm !== "none" && (condition === STUDENTSIM || (condition === GPT && gatesForGpt));

export function aspectsOf({ conditions, recipe, seed, simulator, endpoint, unanswered }: Design): Aspect[] {
  const aspect = (name: string, describe: (condition: ConditionName) => string): Aspect => ({
    name,
    values: conditions.map(describe),
  });
  const ofRl = (name: string, describe: (condition: ConditionName) => string): Aspect =>
    aspect(name, (condition) => (condition === NO_RL ? "none" : describe(condition)));
  const { steps, positionsPerStep, rolloutsPerPosition, gateForm, preferredMode } = recipe;
  const rollouts = steps * positionsPerStep * rolloutsPerPosition;
  return [
    aspect("Start", () => `one supervised fit, seed ${seed}`),
    ofRl("GRPO", () => `${steps} steps of ${positionsPerStep} × ${rolloutsPerPosition}`),
    ofRl("Who revises the move", (condition) => (condition === GPT ? `${endpoint}, prompted` : simulator)),
    ofRl("Gates", (condition) => (isGated(condition, recipe) ? `${gateForm} form, for ${preferredMode}` : "none")),
    ofRl("Rollouts rewarded", (condition) => (rollouts - (condition === GPT ? unanswered : 0)).toLocaleString("en")),
  ];
}

/** Whatever sets the two RL conditions apart besides who plays the student. */
export function confoundsOf({ conditions, recipe, unanswered }: Design): string[] {
  if (!conditions.includes(GPT)) return [];
  const confounds: string[] = [];
  if (isGated(STUDENTSIM, recipe) !== isGated(GPT, recipe)) {
    confounds.push(
      `Only ${STUDENTSIM} is gated for style and truthfulness. A difference from ${GPT} may come from the gates, and not from the simulator.`,
    );
  }
  if (unanswered > 0) {
    confounds.push(
      `The endpoint left ${unanswered} rollouts unanswered, so ${GPT} learned from fewer than ${STUDENTSIM}.`,
    );
  }
  return confounds;
}
