import { UNANSWERED_CURVE } from "../../../core/jobs/tutoring.ts";
import { mean } from "../../../core/statistics/descriptive.ts";
import type { Reward } from "../../../core/tutoring/reward.ts";
import type { JobContext } from "../job-context.ts";

const CURVES = {
  reward: "reward",
  quality: "move quality",
  styleGate: "style gate",
  perceptionGate: "perception gate",
};

const answered = (rewards: (Reward | null)[]): Reward[] => rewards.filter((reward) => reward !== null);

/** One step of GRPO. Both kinds of tutor draw the same curves. */
export function measureStep(context: JobContext, step: number, rewards: (Reward | null)[], kl: number): void {
  const known = answered(rewards);
  context.measure("KL", step, kl);
  if (known.length < rewards.length) context.measure(UNANSWERED_CURVE, step, rewards.length - known.length);
  if (known.length === 0) return;
  for (const [part, curve] of Object.entries(CURVES)) {
    context.measure(curve, step, mean(known.map((reward) => reward[part as keyof typeof CURVES])));
  }
}

export function measureValidation(context: JobContext, step: number, rewards: (Reward | null)[]): void {
  const known = answered(rewards);
  if (known.length > 0) context.measure("validation reward", step, mean(known.map(({ reward }) => reward)));
}
