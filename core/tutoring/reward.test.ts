import fc from "fast-check";
import { expect, it } from "vitest";
import { START_FEN } from "../chess/fen.ts";
import type { Episode } from "./episode.ts";
import type { RewardSettings } from "./recipe.ts";
import { rewardOf } from "./reward.ts";

const SETTINGS: RewardSettings = {
  clipCentipawns: 1500,
  scaleCentipawns: 500,
  illegalReward: -1,
  gateForm: "safe",
  preferredMode: "socratic",
  styleStrength: 2,
  perceptionStrength: 3,
};

function episodeWith(gain: number): Episode {
  const problem = { fen: START_FEN, ply: 0, lastMoves: [], rating: null, game: 0 };
  return { id: "1", problem, wrongMove: "f2f3", centipawns: { f2f3: -120, e2e4: gain - 120 }, studentId: null };
}

it("follows the paper's formula", () => {
  const reward = rewardOf(episodeWith(250), "e2e4", { preferredStyle: 0.75, falseClaims: 0.1 }, SETTINGS);
  // tanh 0.5, e^-0.5 and e^-0.3, from tables.
  expect(reward.quality).toBeCloseTo(0.462117, 6);
  expect(reward.styleGate).toBeCloseTo(0.606531, 6);
  expect(reward.perceptionGate).toBeCloseTo(0.740818, 6);
  expect(reward.reward).toBeCloseTo(0.207643, 5);
});

it("clips a mate, and pays nothing for the same move again", () => {
  expect(rewardOf(episodeWith(9999), "e2e4", null, SETTINGS).centipawnGain).toBe(1500);
  expect(rewardOf(episodeWith(-9999), "e2e4", null, SETTINGS).centipawnGain).toBe(-1500);
  expect(rewardOf(episodeWith(250), "f2f3", null, SETTINGS).reward).toBe(0);
});

it.each([null, "e2e5", "constructor"])("takes %j for no move", (move) => {
  expect(rewardOf(episodeWith(250), move, null, SETTINGS)).toMatchObject({ reward: -1, revisedMove: null });
});

it("lets a gate make a loss cheaper in the paper's form, and in no other", () => {
  const chance = fc.double({ min: 0.01, max: 0.99, noNaN: true });
  const gates = fc.record({ preferredStyle: chance, falseClaims: chance });
  const move = fc.constantFrom("e2e4", null);
  const property = fc.property(fc.integer({ min: -3000, max: 3000 }), move, gates, (gain, revised, reading) => {
    const [safe, paper, none] = (["safe", "paper", "none"] as const).map(
      (gateForm) => rewardOf(episodeWith(gain), revised, reading, { ...SETTINGS, gateForm }).reward,
    );
    expect(none).toBe(rewardOf(episodeWith(gain), revised, null, SETTINGS).reward);
    expect(safe).toBeLessThanOrEqual(none);
    expect(safe < none).toBe(none > 0);
    expect(paper > none).toBe(none < 0);
  });
  fc.assert(property, { seed: 1 });
});
