import { expect, it } from "vitest";
import type { LearnerRecord } from "./records.ts";
import { matchesTarget, scoreStudent } from "./scoring.ts";

function single(id: string, answer: string): LearnerRecord<null> {
  return { kind: "single", id, problem: null, answer };
}

function guided(id: string, mode: string, statesAnswer: boolean): LearnerRecord<null> {
  return {
    kind: "guided",
    id,
    problem: null,
    wrongAnswer: "a2a3",
    mode,
    guidance: "",
    statesAnswer,
    correction: "e2e4",
  };
}

it("matches the student's own answer without guidance, and the correction with it", () => {
  expect(matchesTarget(single("1", "a2a3"), " A2A3\n")).toBe(true);
  expect(matchesTarget(guided("2", "socratic", false), "e2e4")).toBe(true);
  expect(matchesTarget(guided("2", "socratic", false), "a2a3")).toBe(false);
  expect(matchesTarget(single("3", "e7e8q"), "e7e8n")).toBe(false);
});

it("scores by record id, and counts a missing answer as a miss", () => {
  const records = [
    single("1", "e2e4"),
    single("2", "d2d4"),
    single("3", "c2c4"),
    guided("4", "socratic", false),
    guided("5", "socratic", false),
    guided("6", "strategic", false),
    guided("7", "comparative", true),
  ];
  const scores = scoreStudent(records, [
    { recordId: "7", answer: "e2e4", withoutGuidance: "e2e4", withShuffledGuidance: "h2h4" },
    { recordId: "6", answer: "h2h4", withoutGuidance: "e2e4", withShuffledGuidance: "e2e4" },
    { recordId: "5", answer: "a2a3", withoutGuidance: "e2e4", withShuffledGuidance: "h2h4" },
    { recordId: "4", answer: "e2e4", withoutGuidance: "h2h4", withShuffledGuidance: "h2h4" },
    { recordId: "2", answer: "e2e4" },
    { recordId: "1", answer: "e2e4" },
  ]);
  expect(scores).toEqual({
    singleTurnRecords: 3,
    guidedRecords: 4,
    fidelity: 1 / 3,
    responsiveness: 2 / 4,
    answerStated: 1,
    answerWithheld: 1 / 3,
    noGuidance: 3 / 4,
    shuffledGuidance: 1 / 4,
    modes: [
      { mode: "comparative", records: 1, responsiveness: 1 },
      { mode: "socratic", records: 2, responsiveness: 1 / 2 },
      { mode: "strategic", records: 1, responsiveness: 0 },
    ],
  });
});

it("gives null, not zero, for what was not measured", () => {
  const scores = scoreStudent(
    [guided("1", "socratic", false)],
    [{ recordId: "1", answer: "h2h4", withoutGuidance: "h2h4" }],
  );
  expect(scores).toMatchObject({
    fidelity: null,
    responsiveness: 0,
    answerStated: null,
    noGuidance: 0,
    shuffledGuidance: null,
  });
});
