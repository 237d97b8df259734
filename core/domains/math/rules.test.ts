import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { chatOf } from "../../chat.ts";
import type { ProtocolName } from "../../protocols.ts";
import { numericValue, plainAnswer } from "./answers.ts";
import type { MathProblem, MathRecord } from "./problem.ts";
import { mathRules } from "./rules.ts";

const lettered = (...texts: string[]): MathProblem["options"] =>
  texts.map((text, place) => ({ letter: "ABCD"[place], text }));
const problem: MathProblem = {
  item: "double",
  skills: ["Number", "Doubling"],
  question: "Double 18.",
  options: lettered("9", "36", "3.6", "20"),
  key: "B",
};

function single(answer: string, changes: Partial<MathProblem> = {}): MathRecord {
  return { kind: "single", id: "1", problem: { ...problem, ...changes }, answer };
}

function guided(correction: string, changes: Partial<MathProblem> = {}): MathRecord {
  const tutoring = { wrongAnswer: "A", mode: "socratic", guidance: "Is that double?", statesAnswer: false };
  return { kind: "guided", id: "2", problem: { ...problem, ...changes }, ...tutoring, correction };
}

const lettersScoring = (reply: string, protocol: ProtocolName, record = guided): string =>
  [..."ABCD"].filter((letter) => mathRules.score(record(letter), reply, protocol, []) === 1).join("");

describe("lab-v1", () => {
  it.each([
    "B",
    " b.\n",
    "(b)",
    "**B**",
    "B) 36",
    "B. Doubling 18 is not 20",
    "36",
    "36.0",
    "It is 36.",
    "The answer is B) 36",
    "Answer: b",
    "I would pick option b",
    "A student would say B",
    "Option A is wrong, so the answer is B.",
    "The answer is B, not A.",
    "The answer is B because C is too small.",
    "18 + 18 = 36, and 9 is half. Final answer: 36",
    "<think>A or C?</think>\nB",
    "$\\boxed{B}$",
  ])("reads %j as B, for both metrics", (reply) => {
    expect(lettersScoring(reply, "lab-v1")).toBe("B");
    expect(lettersScoring(reply, "lab-v1", single)).toBe("B");
  });

  it.each(["", "A or B", "A) 9\nB) 36", "<think>B", "E", "360", "-36", "Because I do not know"])(
    "gives %j nothing",
    (reply) => {
      expect(lettersScoring(reply, "lab-v1")).toBe("");
    },
  );

  it("reads a second try by the tutor's lettering", () => {
    const record = guided("A", { revisedOptions: lettered("36", "9") });
    expect(["36", "A", "B"].map((reply) => mathRules.score(record, reply, "lab-v1", []))).toEqual([1, 1, 0]);
  });

  it("compares free answers as they are meant", () => {
    const record = guided("<think>half</think>0.5", { options: [] });
    const replies = [".50", "The answer is 0.5.", "5", "0.55"];
    expect(replies.map((reply) => mathRules.score(record, reply, "lab-v1", []))).toEqual([1, 1, 0, 0]);
  });

  it("never lets one reply match two options", () => {
    const pieces = fc.constantFrom("A", "b)", "36", "9", " or ", "answer is ", ". ", "\n", "</think>", "not ");
    fc.assert(
      fc.property(fc.array(pieces), (parts) => lettersScoring(parts.join(""), "lab-v1").length <= 1),
      { seed: 1 },
    );
  });
});

describe("authors-v1", () => {
  it.each([
    ["<think>A\n</think> b. ", "B"],
    ["<b>B</b>", "B"],
    ["<b>B.</b>", ""],
    ["B) 36", ""],
    ["(B)", ""],
    ["36", ""],
    ["A</think>B", ""],
  ])("normalises the second try %j to %j", (reply, letter) => {
    expect(lettersScoring(reply, "authors-v1")).toBe(letter);
  });

  it("takes the first letter for fidelity, and never matches nothing", () => {
    expect(lettersScoring("B) 36", "authors-v1", single)).toBe("B");
    expect(lettersScoring("Because", "authors-v1", single)).toBe("");
    expect(mathRules.score(guided("...", { options: [] }), "", "authors-v1", [])).toBe(0);
  });
});

describe("answers", () => {
  it("are the same whatever the spelling of a decimal", () => {
    fc.assert(
      fc.property(fc.integer({ min: -1e8, max: 1e8 }), (hundredths) => {
        const value = hundredths / 100;
        for (const text of [value.toFixed(4), value.toLocaleString("en")])
          expect(plainAnswer(text)).toBe(String(value));
      }),
      { seed: 1 },
    );
  });

  it("keep a mixed number apart from a fraction", () => {
    expect(["1 1/2", "11 / 2", "−3/4", "1/0", "x"].map(numericValue)).toEqual([
      1.5,
      5.5,
      -0.75,
      Number.NaN,
      Number.NaN,
    ]);
  });
});

describe("prompts", () => {
  it("show the profile, the skills and the options, and not the key", () => {
    const profile = mathRules.profile([single("B"), single("A"), guided("B")]);
    expect(profile).toContain("Student profile:\n  Overall: 50% right (1 of 2)\n  Doubling: 50% right (1 of 2)");
    const [first, , tutor] = chatOf(mathRules, guided("B"), profile);
    expect(first.content).toContain(
      "[Skill: Number, Doubling]\nDouble 18.\n\nMultiple-choice options:\n  A) 9\n  B) 36",
    );
    expect(tutor.content).toContain("Is that double?");
    expect(chatOf(mathRules, guided("C", { key: "C" }), profile)).toEqual(chatOf(mathRules, guided("B"), profile));
  });
});

describe("baselines", () => {
  const reversed = lettered("20", "3.6", "36", "9");
  const pool = [single("A"), single("D", { options: reversed }), single("B")];
  const answer = (name: string, record: MathRecord): string => mathRules.baselines[name].prepare(pool)(record, []);

  it("follow an answer across letterings", () => {
    expect(answer("commonest-choice", single("A", { options: reversed }))).toBe("D");
    expect(answer("naive", single("A"))).toBe("B");
    expect(answer("naive", guided("C", { revisedOptions: reversed }))).toBe("C");
  });

  it("do without a key", () => {
    expect(answer("naive", single("B", { key: null, options: reversed }))).toBe("D");
    expect(answer("naive", single("B", { key: null, item: "new" }))).toBe("A");
  });
});
