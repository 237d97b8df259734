/** GRPO (Shao et al. 2024) for the compact tutor. A decision has few options, so the KL term is exact, not sampled. */
import { exponential } from "../../network/activations.ts";
import type { Model } from "../../network/model.ts";
import type { Floats, NamedFloats } from "../../network/tensor.ts";
import { input, matMul, multiply, relu, scalar, subtract, sum, transpose, type Value } from "../../network/value.ts";
import { mean, variance } from "../../statistics/descriptive.ts";
import type { TutorRecipe } from "../recipe.ts";
import type { Decision } from "./plan.ts";
import { markChosen, perOption } from "./policy.ts";

/** Keeps a group whose rewards hardly differ from being scaled up without bound. */
const LEAST_DEVIATION = 1e-4;

/** How far each reward lies from its group's mean, in the group's deviations. One that is missing teaches nothing. */
export function groupAdvantages(rewards: (number | null)[], groupSize: number): number[] {
  const advantages: number[] = [];
  for (let start = 0; start < rewards.length; start += groupSize) {
    const group = rewards.slice(start, start + groupSize);
    const known = group.filter((reward) => reward !== null);
    const [centre, deviation] = [mean(known), Math.sqrt(variance(known)) + LEAST_DEVIATION];
    advantages.push(
      ...group.map((reward) => (reward === null || known.length < 2 ? 0 : (reward - centre) / deviation)),
    );
  }
  return advantages;
}

const perDecision = (name: string): Value => input(name, ["decisions", 1, 1]);

export function grpoOf(policy: Model, { klWeight }: Pick<TutorRecipe, "klWeight">): Model & { kl: Value } {
  const { scores } = policy;
  const share = perDecision("share");
  const ratio = exponential(matMul(transpose(perOption("chosen")), subtract(scores, perOption("sampledFrom"))));
  const unclipped = multiply(ratio, perDecision("advantage"));
  // min(r × A, clip(r) × A) is r × A, capped at what the clip allows on the side that A pulls towards.
  const objective = subtract(unclipped, relu(subtract(unclipped, perDecision("cap"))));
  const divergences = multiply(exponential(scores), subtract(scores, perOption("reference")));
  const kl = sum(multiply(divergences, share));
  const gain = sum(multiply(objective, share));
  return { ...policy, kl, loss: subtract(multiply(kl, scalar(klWeight)), gain) };
}

/** All that `grpoOf` needs but the options and the two policies' log-probabilities. Every rollout counts the same. */
export function grpoInputs(rollouts: Decision[][], advantages: number[], clipRange: number): NamedFloats {
  const spread = (entryFor: (advantage: number, length: number) => number): Floats => {
    const values = rollouts.flatMap(({ length }, index) => Array(length).fill(entryFor(advantages[index], length)));
    return { shape: [values.length, 1, 1], data: Float32Array.from(values) };
  };
  return {
    chosen: markChosen(rollouts.flat(), 1),
    advantage: spread((advantage) => advantage),
    cap: spread((advantage) => advantage + Math.abs(advantage) * clipRange),
    share: spread((_, length) => 1 / (length * rollouts.length)),
  };
}
