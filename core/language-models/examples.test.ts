import fc from "fast-check";
import { expect, it } from "vitest";
import { PAPER_RECIPES } from "../../seeds/model-recipes.ts";
import type { EssayRecord } from "../domains/l2/problem.ts";
import { l2Rules } from "../domains/l2/rules.ts";
import { Random } from "../random.ts";
import { ExampleSampler, mixOf } from "./examples.ts";
import { stageOf, stepsOf, warmupCaveat, warmupStepsOf } from "./recipe.ts";

function history(single: number, guided: number): EssayRecord[] {
  const problem = { topic: null, level: null };
  const lesson = { problem, wrongAnswer: "wrong", mode: "point", guidance: "Look.", statesAnswer: false };
  return [
    ...Array.from(
      { length: single },
      (_, id): EssayRecord => ({ id: `s${id}`, kind: "single", problem, answer: `<text ${id}>` }),
    ),
    ...Array.from(
      { length: guided },
      (_, id): EssayRecord => ({ ...lesson, id: `g${id}`, kind: "guided", correction: `<fix ${id}>` }),
    ),
  ];
}

it("draws the guided share whatever the records hold, and shows no answer in its own prompt", () => {
  const count = fc.integer({ min: 1, max: 60 });
  const property = fc.property(count, count, count, fc.integer({ min: 0, max: 9 }), (single, guided, most, tenths) => {
    const share = tenths / 10;
    const wanted = mixOf({ single, guided }, most, share);
    const examples = [
      ...new ExampleSampler(l2Rules, { single, guided }, wanted, new Random(most)).draw(history(single, guided)),
    ];
    const singles = examples.filter(({ messages }) => messages.length === 1).map(({ answer }) => answer);
    expect(examples.length).toBe(Math.min(most, Math.round(single / (1 - share))));
    expect(Math.abs(examples.length - singles.length - share * examples.length)).toBeLessThanOrEqual(0.5 + 1e-9);
    expect(new Set(singles).size).toBe(singles.length);
    for (const { messages, answer } of examples) expect(JSON.stringify(messages)).not.toContain(answer);
  });
  fc.assert(property, { seed: 1 });
});

it("makes do with the one kind that there is", () => {
  expect(mixOf({ single: 50, guided: 0 }, 20, 0.2)).toEqual({ single: 20, guided: 0 });
  expect(mixOf({ single: 0, guided: 5 }, 20, 0.2)).toEqual({ single: 0, guided: 5 });
  const sampler = new ExampleSampler(l2Rules, { single: 5, guided: 0 }, { single: 3, guided: 0 }, new Random(1));
  expect([...sampler.draw(history(5, 0))]).toHaveLength(3);
});

it("gives the paper's numbers of steps, and says when warmup outlasts them", () => {
  const stages = Object.values(PAPER_RECIPES).flatMap((recipe) => [
    stageOf(recipe, "pooled"),
    stageOf(recipe, "student"),
  ]);
  expect(stages.map(stepsOf)).toEqual([391, 12, 93, 30, 92, 3]);
  expect(warmupCaveat(stages[0])).toBeNull();
  expect(warmupCaveat(stages[3])).toContain("takes the whole run");
  expect(warmupCaveat(stages[5])).toContain("the rate never passes 10% of its peak");
});

it("scales a warmup to the run, and spends no step of a very short one on it", () => {
  const stepsFor = (records: number): number =>
    warmupStepsOf({ records, batchSize: 1, epochs: 1, learningRate: 1, warmup: 0.05 });
  expect([1, 3, 4, 391].map(stepsFor)).toEqual([0, 0, 1, 20]);
});
