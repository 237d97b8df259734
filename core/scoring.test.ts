import { expect, it } from "vitest";
import type { LearnerRecord } from "./records.ts";
import { asTheAuthorsReport, type Marked, scoreStudent } from "./scoring.ts";

const single: LearnerRecord<null> = { kind: "single", id: "", problem: null, answer: "" };

function guided(mode: string, statesAnswer = false): LearnerRecord<null> {
  return { kind: "guided", id: "", problem: null, wrongAnswer: "", mode, guidance: "", statesAnswer, correction: "" };
}

it("averages by kind and mode, and leaves a missing answer out", () => {
  const scores = scoreStudent([
    { record: single, answer: 1 },
    { record: single, answer: 0 },
    { record: single },
    { record: guided("socratic"), answer: 1, withoutGuidance: 0, withShuffledGuidance: 0 },
    { record: guided("socratic"), answer: 0, withoutGuidance: 1, withShuffledGuidance: 0 },
    { record: guided("strategic"), answer: 0, withoutGuidance: 1, withShuffledGuidance: 1 },
    { record: guided("comparative", true), answer: 1, withoutGuidance: 1, withShuffledGuidance: 0 },
  ]);
  expect(scores).toEqual({
    singleTurnRecords: 2,
    guidedRecords: 4,
    missingAnswers: 1,
    fidelity: 1 / 2,
    topThree: null,
    logLikelihood: null,
    breakdown: [],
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
  const scores = scoreStudent([{ record: guided("socratic"), answer: 0, withoutGuidance: 0 }]);
  expect(scores).toMatchObject({
    fidelity: null,
    responsiveness: 0,
    answerStated: null,
    noGuidance: 0,
    shuffledGuidance: null,
  });
});

it("gives top-3 and log-likelihood only where every answer has probabilities, and fidelity by part", () => {
  const marked = [1, 3, 4, 9].map(
    (rank): Marked => ({
      record: single,
      answer: Number(rank === 1),
      likelihood: { rank, logProbability: -rank },
      parts: [rank < 4 ? "opening" : "later"],
    }),
  );
  expect(scoreStudent(marked)).toMatchObject({
    topThree: 0.5,
    logLikelihood: -17 / 4,
    breakdown: [
      { part: "opening", records: 2, fidelity: 0.5 },
      { part: "later", records: 2, fidelity: 0 },
    ],
  });
  expect(scoreStudent([...marked, { record: single, answer: 0 }])).toMatchObject({
    topThree: null,
    logLikelihood: null,
  });
});

it("reports as the authors do: 0 without records, and math rounded as Python rounds", () => {
  const oneIn = (count: number): Marked[] =>
    Array.from({ length: count }, (_, index) => ({ record: single, answer: Number(index === 0) }));
  const students = [oneIn(3), oneIn(32), [{ record: guided("socratic"), answer: 1 }], [{ record: single }]].map(
    scoreStudent,
  );
  expect(asTheAuthorsReport(students, "math").map(({ fidelity }) => fidelity)).toEqual([0.3333, 0.0312, 0, null]);
  expect(asTheAuthorsReport(students, "chess")[0]).toMatchObject({ fidelity: 1 / 3, responsiveness: 0 });
});
