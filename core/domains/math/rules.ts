import type { DomainRules } from "../domain.ts";
import { choiceNamed } from "./answers.ts";
import { baselines } from "./baselines.ts";
import { firstAnswerOf, type MathProblem } from "./problem.ts";
import { profile, question, tutorTurn } from "./prompts.ts";
import { score } from "./score.ts";
import { statesAnswer } from "./states-answer.ts";

export const mathRules: DomainRules<MathProblem> = {
  nouns: { units: "answers", learners: "students" },
  trained: {
    studentsim: {
      description: "The pooled network with the student's own adapter and earlier answers.",
      inputs: ["guidance", "own history", "answer key", "pool"],
    },
    pooled: {
      description: "The pooled network alone. It reads guidance, and is not told who is answering.",
      inputs: ["guidance", "answer key", "pool"],
    },
    "wrong-student": {
      description: "The pooled network with another student's adapter and earlier answers.",
      inputs: ["guidance", "another's history", "answer key", "pool"],
    },
  },
  baselines,
  profile,
  question,
  tutorTurn,
  decoding({ kind, problem: { options } }) {
    const choices = kind === "single" && options.length > 0 ? options.map(({ letter }) => letter).sort() : undefined;
    return { maxTokens: 128, repetitionPenalty: 1, choices };
  },
  learnerOf: ({ learner }) => learner,
  statesAnswer,
  score,
  quotable: ({ problem }) => problem.question,
  identity(record) {
    const { learner, item, options } = record.problem;
    if (learner !== undefined) return JSON.stringify([learner, item]);
    // In a record that came as a conversation, the first turn's profile is all that tells learners apart.
    return JSON.stringify([record.prompt ?? record.id, item, choiceNamed(firstAnswerOf(record), options)]);
  },
};
