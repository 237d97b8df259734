import type { Rollout } from "../../../../core/tutoring/episode.ts";
import type { Reward } from "../../../../core/tutoring/reward.ts";

export interface Rewarder {
  /** In the order given. Null where an endpoint gave no answer, which is no fault of the guidance. */
  score(rollouts: Rollout[]): Promise<(Reward | null)[]>;
  close(): Promise<void>;
}
