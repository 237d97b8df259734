import { withoutThinking } from "../../chat.ts";
import type { ProtocolName } from "../../protocols.ts";
import { Random } from "../../random.ts";
import type { Baseline, DomainRules } from "../domain.ts";
import { errorProfile, profileSimilarity } from "./error-profile.ts";
import { matchesAsAuthors, matchesCorrection } from "./fragments.ts";
import type { EssayProblem } from "./problem.ts";
import { profile, question, textsOf, tutorTurn } from "./prompts.ts";
import { statesAnswer } from "./states-answer.ts";
import { wordsOf } from "./words.ts";

/** Answers with a training text, drawn by the record's id. Told of an error, it can only write the same words again. */
const repeatText: Baseline<EssayProblem>["prepare"] = () => (record, train) =>
  record.kind === "single"
    ? (new Random(0, record.id).pick(textsOf(train)) ?? "")
    : (record.problem.error?.wrong ?? "");

function spoken(answer: string, protocol: ProtocolName): string {
  return protocol === "authors-v1" ? answer : withoutThinking(answer);
}

/** Most error types are absent from most texts, so "Hello." would otherwise score above the student's own writing. */
function substanceOf(text: string, studentsText: string): number {
  const enoughWords = Math.max(1, wordsOf(studentsText).length / 4);
  return Math.min(1, wordsOf(text).length / enoughWords);
}

export const l2Rules: DomainRules<EssayProblem> = {
  nouns: { units: "texts", learners: "learners" },
  trained: {},
  baselines: {
    "own-text": {
      description: "Answers with one of the student's own earlier texts, and corrects nothing.",
      inputs: ["own history"],
      prepare: repeatText,
    },
    "other-text": {
      description: "Answers with a text by another student, and corrects nothing.",
      inputs: ["another's history"],
      prepare: repeatText,
    },
  },
  profile,
  question,
  tutorTurn,
  decoding: ({ kind }) => ({ maxTokens: 256, repetitionPenalty: kind === "single" ? 1.1 : 1 }),
  learnerOf: ({ learner }) => learner,
  statesAnswer,

  textsToCheck: (record, answer, protocol) =>
    record.kind === "single" ? [spoken(answer, protocol), record.answer] : [],

  score(record, answer, protocol, [answerIssues, studentIssues]) {
    const text = spoken(answer, protocol);
    if (record.kind === "guided") {
      return Number(
        protocol === "authors-v1"
          ? matchesAsAuthors(text, record.correction)
          : matchesCorrection(text, record.correction, record.problem.error?.wrong ?? ""),
      );
    }
    const likeness = profileSimilarity(errorProfile(text, answerIssues), errorProfile(record.answer, studentIssues));
    return protocol === "authors-v1" ? likeness : likeness * substanceOf(text, record.answer);
  },

  quotable: (record) => (record.kind === "single" ? record.answer : record.wrongAnswer),
  identity: (record) =>
    JSON.stringify([record.time, record.problem.topic, record.kind === "single" ? record.answer : record.wrongAnswer]),
};
