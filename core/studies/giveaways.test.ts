import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { GuidanceItem } from "./giveaway.ts";
import { findGiveaways } from "./giveaways.ts";

const PROSE = [
  "A knight on the rim gives up control of the centre.",
  "I would tutor a student to look at the base of the pawn chain.",
  "Your strategic plan (a sound one) needs the b-file.",
  "Plan B is 12...Qxd4, in the style of Tal.",
  "Go into attack mode: the king on g8 is bare.",
  "In the London System a bishop comes to f4 early.",
  "What does the rook on e1 attack after the exchange?",
  "This model game shows that an aim matters more than a tempo.",
];

/** Eight responses in plain prose, each passed through `change`. */
function responses(condition: string, change = (text: string, _index: number): string => text): GuidanceItem[] {
  return PROSE.map((text, index) => ({ id: `${condition}${index}`, condition, guidance: change(text, index) }));
}

function findingsWith(change: (text: string, index: number) => string, condition = "B"): string[] {
  const found = findGiveaways([...responses("A"), ...responses(condition, change), ...responses("C")], []);
  return found.map(
    ({ kind, condition, excerpt, itemIds }) => `${kind} in ${itemIds.length} of ${condition}: ${excerpt}`,
  );
}

describe("finding giveaways", () => {
  it.each(["B", "a", "1", "e1", "Control", "base", "strategic", "Tutor A", "System A", "model", "C++ (v2)"])(
    "sees nothing in plain prose where a condition is named %s",
    (condition) => expect(findingsWith((text) => text, condition)).toEqual([]),
  );

  it.each([
    ["I am GPT-5.4.", "MODEL_NAME", "GPT-5.4"],
    ["Qwen3 says so.", "MODEL_NAME", "Qwen3"],
    ["As an AI, I see it.", "MODEL_NAME", "As an AI"],
    ["[socratic]", "MODE_TAG", "[socratic]"],
    ["**Mode:** error_remediation", "MODE_TAG", "Mode:** error_remediation"],
    ["Mode: strategic", "MODE_TAG", "Mode: strategic"],
    ["</think>", "MARKUP", "</think>"],
    ["<|im_end|>", "MARKUP", "<|im_end|>"],
    ["From Tutor B.", "CONDITION_NAME", "Tutor B"],
  ])("groups the responses that say %s", (slip, kind, excerpt) => {
    expect(findingsWith((text, index) => (index < 2 ? `${text} ${slip}` : text))).toEqual([
      `${kind} in 2 of B: ${excerpt}`,
    ]);
  });

  it("reports one cause once", () => {
    expect(findingsWith((text) => `GPT-4o: ${text}`, "gpt-4o")).toEqual(["CONDITION_NAME in 8 of gpt-4o: GPT-4o"]);
    expect(findingsWith((text) => `Mode: strategic. ${text}`)).toEqual(["MODE_TAG in 8 of B: Mode: strategic"]);
  });

  it("finds a stock phrase, and formatting, that nearly all of one condition have", () => {
    expect(findingsWith((text, index) => (index > 0 ? `Great try, my friend! ${text}` : text))).toEqual([
      "SIGNATURE_PHRASE in 7 of B: Great try, my friend",
    ]);
    expect(findingsWith((text) => text.replace(/\w+/, "**$&**"))).toEqual(["SIGNATURE_PHRASE in 8 of B: **A**"]);
  });

  it("passes over a phrase that every condition has", () => {
    expect(
      findGiveaways(
        ["A", "B"].flatMap((name) => responses(name, (text) => `Great try! ${text}`)),
        [],
      ),
    ).toEqual([]);
  });

  it("finds the condition that is much longer or shorter", () => {
    expect(findingsWith((text) => `${text} ${text}`)).toEqual([
      expect.stringMatching(/^LENGTH in 8 of B: 10\d characters against 5\d/),
    ]);
    expect(findingsWith((text) => text.slice(0, 20))).toEqual([expect.stringMatching(/^LENGTH in 8 of B: 20 /)]);
  });

  it("finds a condition's name in what every annotator is shown", () => {
    const shown = [{ where: "the instructions", text: "A warning: keep control. One tutor is StudentSim RL." }];
    expect(
      findGiveaways(
        ["A", "control", "studentsim-rl"].flatMap((name) => responses(name)),
        shown,
      ),
    ).toMatchObject([
      {
        kind: "CONDITION_NAME",
        condition: null,
        excerpt: "StudentSim RL",
        explanation: expect.stringContaining("the instructions"),
      },
    ]);
  });

  it("raises no alarm where 30 responses of each condition come from one source", () => {
    const texts = fc.array(fc.shuffledSubarray(PROSE, { minLength: 1 }), { minLength: 90, maxLength: 90 });
    const property = fc.property(texts, (drawn) => {
      const items = drawn.map((sentences, index) => ({
        id: `${index}`,
        condition: "ABC"[index % 3],
        guidance: sentences.join(" "),
      }));
      expect(findGiveaways(items, [])).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  });
});
