import { expect, it } from "vitest";
import { Choice } from "./choice.ts";

it("makes probabilities of scores, and ranks ties as it chooses between them", () => {
  const choice = new Choice(
    ["a", "b", "c", "d"],
    Float32Array.from([2, 4, 4, 0], (odds) => Math.log(odds) + 100),
  );
  expect(choice.best).toBe("b");
  expect(choice.ranked()).toEqual(
    Object.entries({ b: 0.4, c: 0.4, a: 0.2, d: 0 }).map(([move, share]) => ({
      move,
      probability: expect.closeTo(share, 4),
    })),
  );
  expect(["a", "b", "c", "e"].map((answer) => choice.likelihoodOf(answer)?.rank)).toEqual([3, 1, 2, undefined]);
  expect(choice.likelihoodOf("a")?.logProbability).toBeCloseTo(Math.log(0.2), 4);
});
