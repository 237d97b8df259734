import fc from "fast-check";
import { expect, it } from "vitest";
import { quoted, runProgram } from "./programs.ts";

it("carries any words through two shells, as over ssh", async () => {
  const word = fc.string({ unit: fc.constantFrom(..."'\"\\$`;*~ \n(é") });
  const words = fc.sample(word, { seed: 1, numRuns: 300 });
  const printed = await runProgram("sh", ["-c", `sh -c ${quoted(`printf '%s|' ${quoted(...words)}`)}`]);
  expect(printed.split("|").slice(0, -1)).toEqual(words);
});
