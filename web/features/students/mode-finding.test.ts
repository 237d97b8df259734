import { expect, it } from "vitest";
import { findingOf, type Standing } from "./mode-finding.ts";

function standing(name: string, mean: number, isBehind = false): Standing {
  return { name, responsiveness: { mean }, isBehind, statesAnswer: name === "Direct" };
}

it("names the best mode, those within noise of it, and the best that withholds the answer", () => {
  expect(findingOf([standing("Direct", 0.9), standing("Socratic", 0.8), standing("Strategic", 0.2, true)])).toBe(
    "The simulator responds best to Direct. Socratic cannot be told from the best. Of the modes that withhold the answer, it responds best to Socratic.",
  );
});

it("picks no winner from an exact tie", () => {
  const tied = [standing("Direct", 1), standing("Socratic", 1)];
  expect(findingOf(tied)).toBe("The simulator responds to every mode alike.");
  expect(findingOf([...tied, standing("Strategic", 0.2, true)])).toContain("best to Direct and Socratic.");
});
