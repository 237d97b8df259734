import { expect, it } from "vitest";
import { rankModes } from "./mode-standings.ts";

it("ranks modes with Wilson's intervals, and calls a lead only beyond noise", () => {
  const ranked = rankModes([
    { mode: "far", records: 80, responsiveness: 48 / 80 },
    { mode: "near", records: 10, responsiveness: 0.7 },
    { mode: "best", records: 70, responsiveness: 56 / 70 },
    { mode: "imported", records: null, responsiveness: 1 },
  ]);
  expect(ranked.map(({ mode, isBehind }) => [mode, isBehind])).toEqual([
    ["best", false],
    ["near", false],
    ["far", true],
  ]);
  // scipy.stats.binomtest(56, 70).proportion_ci(method="wilson")
  expect(ranked[0].responsiveness).toMatchObject({
    low: expect.closeTo(0.691834, 5),
    high: expect.closeTo(0.876953, 5),
    n: 70,
  });
});
