import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Random } from "../../random.ts";
import { type Mistake, MODES, writeGuidance } from "./guidance.ts";
import { PHRASINGS, type Remark } from "./wording.ts";

function mistake(wrong: number, key: number): Mistake {
  const options = [wrong, key, 7777, 8888].map((value, place) => ({ letter: "ABCD"[place], text: String(value) }));
  const problem = { item: "q", skills: ["Ratios"], question: "?", options, key: "B" };
  return { problem, wrong: "A", key: "B", isCommon: false };
}

const says = (guidance: string, ...remarks: Remark[]): boolean =>
  remarks.some((remark) => PHRASINGS[remark].some((phrasing) => guidance.includes(phrasing)));

describe("math guidance", () => {
  it("names the key only in error remediation, and says nothing false", () => {
    const values = fc.uniqueArray(fc.integer({ min: -20, max: 20 }), { minLength: 2, maxLength: 2 });
    fc.assert(
      fc.property(values, fc.constantFrom(...MODES), fc.nat(), ([wrong, key], mode, seed) => {
        const { guidance, statesAnswer } = writeGuidance(mistake(wrong, key), mode, "test", new Random(seed));
        expect(statesAnswer).toBe(mode === "error_remediation");
        expect(guidance.includes(`B) ${key}`)).toBe(statesAnswer);
        expect(
          says(guidance, "commonSlip", key > wrong ? "smaller" : "larger", key > wrong ? "asksSmaller" : "asksLarger"),
        ).toBe(false);
        expect(says(guidance, "sign")).toBe(mode === "conceptual" && key === -wrong);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it("names the principle behind a slip", () => {
    const about = (wrong: number, key: number): string =>
      writeGuidance(mistake(wrong, key), "conceptual", "train", new Random(1)).guidance;
    expect(says(about(3.6, 36), "placeValue")).toBe(true);
    expect(says(about(0.25, 4), "reciprocal")).toBe(true);
    expect(about(1, 2)).toContain("Ratios");
  });

  it("keeps some wording for the test", () => {
    const random = new Random(1);
    const written = (split: "train" | "test"): string =>
      Array.from({ length: 100 }, () => writeGuidance(mistake(1, 2), "socratic", split, random).guidance).join(" ");
    expect(written("train")).not.toContain("hold up");
    expect(written("test")).toContain("hold up");
  });
});
