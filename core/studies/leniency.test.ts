import { expect, it } from "vitest";
import { raterLeniency } from "./leniency.ts";

it("compares each rater with the other raters of the same item only", () => {
  const leniency = raterLeniency([
    { rater: "ann", position: "p", condition: "a", value: 5 },
    { rater: "bo", position: "p", condition: "a", value: 2 },
    { rater: "cy", position: "p", condition: "a", value: 3 },
    { rater: "ann", position: "q", condition: "a", value: 1 },
    { rater: "bo", position: "q", condition: "a", value: 2 },
    { rater: "cy", position: "r", condition: "a", value: 5 },
    { rater: "di", position: "p", condition: "b", value: 5 },
  ]);
  expect(Object.fromEntries(leniency)).toEqual({ ann: (2.5 - 1) / 2, bo: (-2 + 1) / 2, cy: -0.5, di: null });
});
