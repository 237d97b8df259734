import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { describeWith } from "../../../test/support/prerequisites.ts";
import { askPython } from "../../../test/support/python.ts";
import type { ProtocolName } from "../../protocols.ts";
import type { GuidedRecord } from "../../records.ts";
import type { Issue } from "../domain.ts";
import { ERROR_TYPES, type ErrorType } from "./error-types.ts";
import { guidanceFor, MODES } from "./guidance.ts";
import type { EssayProblem, EssayRecord } from "./problem.ts";
import { l2Rules } from "./rules.ts";
import { wordsOf } from "./words.ts";

const problem = { topic: "Pets", level: "3" };
const single = (answer: string, id = "1"): EssayRecord => ({ id, kind: "single", problem, answer });
const guided = (wrong: string, correction: string, mode = "point"): GuidedRecord<EssayProblem> => ({
  id: "2",
  kind: "guided",
  problem: { ...problem, error: { before: "Now I ", wrong, after: " two\ncats.", type: "agreement" } },
  wrongAnswer: `Now I ${wrong} two\ncats.`,
  mode,
  guidance: "",
  statesAnswer: false,
  correction,
});
const words = (count: number): string => "word ".repeat(count);
const issues = (...types: string[]): Issue[] => types.map((type) => ({ start: 0, end: 1, type, message: "" }));

describe("fidelity", () => {
  const student = issues("misspelling", "misspelling", "grammar");
  const score = (answer: string, found: Issue[], protocol: ProtocolName): number =>
    l2Rules.score(single(words(40)), answer, protocol, [found, student]);

  it.each(["authors-v1", "lab-v1"] as const)("under %s counts seven types of issue per word", (protocol) => {
    expect(score(words(50), issues("misspelling", "misspelling", "duplication"), protocol)).toBeCloseTo(0.68095, 5);
    expect(score(words(80), [...student, ...student], protocol)).toBe(1);
  });

  it("pays an empty essay 1/14 for each absent type under authors-v1, and nothing under lab-v1", () => {
    expect(score("", [], "authors-v1")).toBeCloseTo(5 / 14, 12);
    for (const empty of ["", " ... ", "<think>Hm.</think>", "<think>Cut off"])
      expect(score(empty, [], "lab-v1")).toBe(0);
  });

  it("pays a token essay next to nothing under lab-v1", () => {
    expect(score("Hello.", [], "authors-v1")).toBeCloseTo(5 / 14, 12);
    expect(score("Hello.", [], "lab-v1")).toBeCloseTo(5 / 14 / 10, 12);
    expect(score(words(10), [], "lab-v1")).toBeCloseTo(5 / 14, 12);
  });

  it("checks a think block only under authors-v1", () => {
    const answer = "<think>Hm.</think>\nHi.";
    expect(l2Rules.textsToCheck?.(single("Hello."), answer, "authors-v1")).toEqual([answer, "Hello."]);
    expect(l2Rules.textsToCheck?.(single("Hello."), answer, "lab-v1")).toEqual(["Hi.", "Hello."]);
  });
});

it.each([
  // The error, its correction, the answer, and its worth under authors-v1 and lab-v1.
  ["has", "have", " HAVE\n", 1, 1],
  ["has", "have", '"Have."', 0, 1],
  ["has", "have", "**have**", 0, 1],
  ["has", "have", "<think>has?</think> have", 0, 1],
  ["has", "have", "I have", 0, 0],
  ["to", "delete", "( Delete)", 1, 1],
  ["to", "delete", "", 0, 0],
  ["dont", "don't", "don&#39;t", 1, 1],
  ["dont", "don't", "don’t", 0, 1],
  ["i", "I", "i", 1, 0],
  ["i", "I", "'I'.", 0, 1],
  ["", ".", '"."', 0, 1],
  ["", ".", ",", 0, 0],
  ["", ".", "", 0, 0],
  ["cats", "cats,", "cats", 0, 0],
  ["but", ", and", "and", 0, 1],
])("scores the error %j, corrected to %j and answered %j", (wrong, correction, answer, authors, lab) => {
  const score = (protocol: ProtocolName): number => l2Rules.score(guided(wrong, correction), answer, protocol, []);
  expect([score("authors-v1"), score("lab-v1")]).toEqual([authors, lab]);
});

it("under lab-v1 always pays the correction, and never the error repeated", () => {
  const fragment = fc
    .string({ unit: fc.constantFrom(..."aA.,' "), maxLength: 4 })
    .map((text) => text.trim().replace(/ +/g, " "));
  const property = fc.property(fragment, fragment, (wrong, correction) => {
    fc.pre(correction !== "" && correction !== wrong);
    const score = (answer: string): number => l2Rules.score(guided(wrong, correction), answer, "lab-v1", []);
    expect([score(correction), score(wrong)]).toEqual([1, 0]);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

describeWith("Python", "authors-v1 against Python", (python) => {
  const pieces = [..."aİΣß_7²Ⅷ中😀'-( )\n\u0301\u00a0\u0085\u001f\ufeff", "&amp;", "&lt", "&nbsp;", "&#65;", "delete"];
  const texts = fc.sample(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 6 }), { seed: 1, numRuns: 500 });

  it("finds the same words", () => {
    expect(texts.map(wordsOf)).toEqual(askPython(python, "import re", String.raw`re.findall(r"\b\w+\b", case)`, texts));
  });

  it("reads a fragment the same way", () => {
    const read = askPython<string>(python, "import html", '" ".join(html.unescape(case).lower().split())', texts);
    const pairs = texts.flatMap((_, one) => texts.slice(0, 40).map((_, other) => [one, other]));
    const ours = pairs.filter(([one, other]) => l2Rules.score(guided("", texts[one]), texts[other], "authors-v1", []));
    expect(ours).toEqual(pairs.filter(([one, other]) => read[one] === read[other]));
  });
});

describe("prompts", () => {
  it("describe a learner by their latest texts, counting each error once", () => {
    const train = [..."abcd"].map((letter) => single(`Text ${letter}`));
    const profile = l2Rules.profile([...train, guided("has", "have"), guided("has", "have", "rule")]);
    expect(profile).toMatch(/^Learner profile:\n.*4, of about 2 words.*\n.*: agreement 1\n.*\n {2}- Text b\n/);
    expect(l2Rules.question(problem, profile)).toContain(`${profile}\n\nTopic: Pets\nLevel: 3`);
  });

  it("mark the error, with or without guidance", () => {
    expect(l2Rules.tutorTurn(guided("has", "have", "rule"), "Match them.")).toContain(
      "Tutor note (rule):\n  Match them.\n\nExcerpt:\n  ...Now I [WRONG: 'has'] two cats....",
    );
    expect(l2Rules.tutorTurn(guided("", "have", "rule"), "")).toMatch(/^Excerpt:\n.* I \[MISSING WORD HERE\] two/);
    expect(l2Rules.tutorTurn(guided("I's", "I"), "")).toContain(`[WRONG: "I's"]`);
  });

  it("hold none of the commonest corrections, and own up to any other", () => {
    const types = [null, ...(Object.keys(ERROR_TYPES) as ErrorType[])];
    for (const correction of ["a", "an", "the", "in", "on", "of", "to", "is", "are", "I", "it", ",", "delete"]) {
      const stating = MODES.flatMap((mode) => types.filter((type) => guidanceFor(mode, type, correction).statesAnswer));
      expect(stating).toEqual([]);
    }
    expect(guidanceFor("rule", "choice", "Meaning").statesAnswer).toBe(true);
  });
});

it("has baselines that answer with a training text, and repeat an error", () => {
  const answer = l2Rules.baselines["own-text"].prepare([]);
  const train = [single("One"), guided("has", "have"), single("Two")];
  expect(new Set([..."abcdefgh"].map((id) => answer(single("Test", id), train)))).toEqual(new Set(["One", "Two"]));
  expect(answer(guided("has", "have"), train)).toBe("has");
});
