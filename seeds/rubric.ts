/** The three scales of the StudentSim paper's human study, in our own words: its wording is not published. */
import type { Scale } from "../core/studies/rubric.ts";

export const DEFAULT_INSTRUCTIONS = `You will see chess positions in which a student has just made a mistake, each with what a tutor said about it. \
The responses come from several tutors, and you are not told which wrote what.

Read the guidance against the board. Mark any sentence that would seriously mislead the student, then rate the response \
as a whole. Judge each one by itself, and do not use an engine. If you cannot judge one, skip it and say why.`;

export const DEFAULT_STUDENT_PROFILE =
  "A club player who learns best by working things out. They want questions that lead them to the idea, and lose " +
  "interest when they are simply told the move.";

export const DEFAULT_RUBRIC: Scale[] = [
  {
    key: "accuracy",
    name: "Accuracy",
    question:
      "Is any sentence severely misleading, such as a piece that is not there, an illegal move or a false threat?",
    kind: "MARKING",
    anchors: ["A sentence is severely misleading", "No sentence is severely misleading"],
  },
  {
    key: "guidance",
    name: "Guidance",
    question: "How well does it help the student to see the mistake and find a better move?",
    kind: "POINTS",
    anchors: ["No help", "Vague", "Some help", "Clear and useful", "As good as a fine coach"],
  },
  {
    key: "personalization",
    name: "Personalization",
    question: "How well does its way of teaching suit this student?",
    kind: "POINTS",
    anchors: ["Goes against their needs", "Suits them poorly", "Neither", "Suits them well", "Made for them"],
  },
];
