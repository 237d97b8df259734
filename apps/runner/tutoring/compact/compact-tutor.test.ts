import { describe, expect, it } from "vitest";
import { parseFen } from "../../../../core/chess/fen.ts";
import { parseUci } from "../../../../core/chess/notation.ts";
import { factsOf, writeGuidance } from "../../../../core/domains/chess/guidance/guidance.ts";
import { GUIDANCE_MODES } from "../../../../core/domains/chess/guidance/wording.ts";
import { gradients } from "../../../../core/network/gradients.ts";
import { Random } from "../../../../core/random.ts";
import { checkClaims } from "../../../../core/tutoring/claims/check-claims.ts";
import { briefingOf, MAX_OPTIONS } from "../../../../core/tutoring/compact/briefing.ts";
import { groupAdvantages, grpoInputs, grpoOf } from "../../../../core/tutoring/compact/grpo.ts";
import { referenceDecisions, wordsOf } from "../../../../core/tutoring/compact/plan.ts";
import { initialPolicy, optionInputs, policyOf } from "../../../../core/tutoring/compact/policy.ts";
import { rankedMoves } from "../../../../core/tutoring/episode.ts";
import { givesAnswerAway } from "../../../../core/tutoring/gives-answer.ts";
import { Session } from "../../../../runtime/session.ts";
import { syntheticEpisodes } from "../../../../test/support/episodes.ts";
import { expectSlopes } from "../../../../test/support/gradient-check.ts";
import { Writer } from "./writer.ts";

const episodes = syntheticEpisodes(20, 1);

function decisivePolicy(seed: number) {
  const weights = initialPolicy(new Random(seed));
  weights.out.data.set(weights.out.data.map((value) => value * 8));
  return weights;
}

describe("the compact tutor", () => {
  it("can say the reference guidance word for word, which gives the answer away only in two modes", () => {
    for (const episode of episodes) {
      const board = parseFen(episode.problem.fen);
      const facts = factsOf(board, parseUci(board, episode.wrongMove), parseUci(board, rankedMoves(episode)[0]));
      for (const mode of GUIDANCE_MODES) {
        const { options, chosen } = referenceDecisions(briefingOf(episode), mode).at(-1) ?? expect.unreachable();
        const { guidance, statesAnswer } = writeGuidance(facts, mode, "train", new Random(1));
        expect(wordsOf(options[chosen], new Random(1))).toBe(guidance);
        expect(givesAnswerAway({ episode, guidance }, null), guidance).toBe(statesAnswer);
      }
    }
  });

  it("says nothing false, whatever its weights, and samples as its policy says", async () => {
    const writer = await Writer.open(decisivePolicy(1));
    const rollouts = await writer.write([...episodes, ...Array(2000).fill(episodes[0])], new Random(2));
    for (const { episode, guidance } of rollouts.slice(0, 200)) expect(checkClaims(guidance, episode)).toEqual([]);

    const modes = rollouts.slice(episodes.length).map(({ decisions }) => decisions[0]);
    const { data } = await writer.logChances(optionInputs([modes[0].options]));
    for (const mode of GUIDANCE_MODES.keys()) {
      const share = modes.filter(({ chosen }) => chosen === mode).length / modes.length;
      expect(Math.abs(share - Math.exp(data[mode]))).toBeLessThan(0.035);
    }
  });
});

describe("GRPO", () => {
  it("judges a reward within its group, and learns nothing from one that is missing", () => {
    const advantages = groupAdvantages([1, 2, 3, 5, 5, 5, 0, null, 2, null, null, 7], 3);
    const expected = [-1, 0, 1, 0, 0, 0, -Math.SQRT1_2, 0, Math.SQRT1_2, 0, 0, 0];
    for (const [index, advantage] of advantages.entries()) expect(advantage).toBeCloseTo(expected[index], 3);
  });

  it("has the clipped loss of the textbook, with its gradient", async () => {
    const [now, earlier, start] = [1, 2, 3].map(decisivePolicy);
    const writer = await Writer.open(earlier);
    const rollouts = (await writer.write(episodes, new Random(3))).map(({ decisions }) => decisions);
    const random = new Random(4);
    const advantages = rollouts.map(() => random.normal());
    const options = optionInputs(rollouts.flat().map((decision) => decision.options));
    const [current, sampledFrom, reference] = await Promise.all(
      [now, earlier, start].map((weights) => writer.logChances(options, weights)),
    );

    let [expected, clipped, row] = [0, 0, 0];
    for (const [index, decisions] of rollouts.entries()) {
      for (const { chosen, options: offered } of decisions) {
        const at = MAX_OPTIONS * row++;
        const ratio = Math.exp(current.data[at + chosen] - sampledFrom.data[at + chosen]);
        const bounded = Math.min(1.2, Math.max(0.8, ratio));
        if (bounded * advantages[index] < ratio * advantages[index]) clipped++;
        let kl = 0;
        for (let option = at; option < at + offered.length; option++) {
          kl += Math.exp(current.data[option]) * (current.data[option] - reference.data[option]);
        }
        const objective = Math.min(ratio * advantages[index], bounded * advantages[index]) - 0.3 * kl;
        expected -= objective / decisions.length / rollouts.length;
      }
    }
    expect(clipped).toBeGreaterThan(10);

    const { loss, variables } = grpoOf(policyOf(now), { klWeight: 0.3 });
    const session = await Session.open({ loss, slope: gradients(loss, [variables.out])[0] });
    const run = () =>
      session.run({ ...now, ...options, ...grpoInputs(rollouts, advantages, 0.2), sampledFrom, reference });
    const outputs = await run();
    expect(outputs.loss.data[0]).toBeCloseTo(expected, 4);
    await expectSlopes("out", now.out.data, outputs.slope.data, async () => (await run()).loss.data[0]);
  });
});
