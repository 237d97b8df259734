/** What a piece of guidance is worth: how far the student's move improves, gated by style and truthfulness. */
import type { Episode } from "./episode.ts";
import type { RewardSettings } from "./recipe.ts";

/** What the gates' heads make of a piece of guidance. Both are from 0 to 1. */
export interface GateReading {
  /** The chance that it is in the preferred mode. */
  preferredStyle: number;
  /** The chances of each kind of false claim, weighted by how well each is detected. */
  falseClaims: number;
}

export interface Reward {
  reward: number;
  quality: number;
  /** 1 where there are no gates. */
  styleGate: number;
  perceptionGate: number;
  /** Null if it was illegal or unreadable. */
  revisedMove: string | null;
  /** Clipped, so that one mate cannot swamp a mean. 0 without a revised move. */
  centipawnGain: number;
}

export function rewardOf(
  { centipawns, wrongMove }: Episode,
  revised: string | null,
  gates: GateReading | null,
  settings: RewardSettings,
): Reward {
  const { clipCentipawns: clip, gateForm } = settings;
  const revisedMove = revised !== null && Object.hasOwn(centipawns, revised) ? revised : null;
  const gain = revisedMove === null ? 0 : centipawns[revisedMove] - centipawns[wrongMove];
  const centipawnGain = Math.max(-clip, Math.min(clip, gain));
  const quality = revisedMove === null ? settings.illegalReward : Math.tanh(centipawnGain / settings.scaleCentipawns);

  const isGated = gates !== null && gateForm !== "none";
  const styleGate = isGated ? Math.exp(-settings.styleStrength * (1 - gates.preferredStyle)) : 1;
  const perceptionGate = isGated ? Math.exp(-settings.perceptionStrength * gates.falseClaims) : 1;
  // Shrinking a loss would pay a tutor for lying whenever the student is going to get worse.
  const reward = quality > 0 || gateForm === "paper" ? quality * styleGate * perceptionGate : quality;
  return { reward, quality, styleGate, perceptionGate, revisedMove, centipawnGain };
}
