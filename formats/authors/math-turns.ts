import { createHash } from "node:crypto";
import { withoutThinking } from "../../core/chat.ts";
import type { MathProblem, Option } from "../../core/domains/math/problem.ts";
import { quote } from "../../core/input-error.ts";
import { type Conversation, type Understood, Unreadable } from "./conversation.ts";

export const MATH_ANCHOR = /^(?:Student profile:|\[Skill: |Multiple-choice options:)/m;

const SKILLS = /^\[Skill:\s(.*)\]$/gm;
const OPTION_LIST = /(?:^Multiple-choice options:\n)?^ *A\)(?: .*)?(?:\n *[B-Z]\)(?: .*)?)+$/gm;
const OPTION = /^ *([A-Z])\)(.*)$/gm;
const FREE_TEXT_REQUEST = /Respond with your answer only\.\s*$/;
const ITEM_CHARACTERS = 16;

export function understandMath({ prompt, answer, revision }: Conversation): Understood<MathProblem> {
  const skills = [...prompt.matchAll(SKILLS)].at(-1);
  const first = splitOptions(skills ? prompt.slice(skills.index + skills[0].length) : prompt, answer);
  const question = first.text.replace(FREE_TEXT_REQUEST, "").trim();
  const problem: MathProblem = {
    item: createHash("sha256").update(question.replace(/\s+/g, " ")).digest("hex").slice(0, ITEM_CHARACTERS),
    skills: skills?.[1].split(", ") ?? [],
    question,
    options: first.options,
    key: null,
  };
  if (!revision) return { problem, answer: answerAmong(first.options, answer) };

  const second = splitOptions(revision.tutorTurn, revision.correction);
  const relettered = second.options.length > 0;
  const correction = answerAmong(relettered ? second.options : first.options, revision.correction);
  // A free answer keeps its reasoning, which is part of what a simulator is shown.
  const wrongAnswer = first.options.length > 0 ? answerAmong(first.options, answer) : answer;
  return {
    problem: relettered ? { ...problem, revisedOptions: second.options } : problem,
    answer: wrongAnswer,
    revision: { guidance: second.text.trim(), correction },
  };
}

/** A list without the heading may be part of the question, so it counts only where the answer is one of its letters. */
function splitOptions(turn: string, answer: string): { text: string; options: Option[] } {
  const list = [...turn.matchAll(OPTION_LIST)].at(-1);
  const options = [...(list?.[0].matchAll(OPTION) ?? [])].map(([, letter, text]) => ({ letter, text: text.trim() }));
  const isOffered = list?.[0].startsWith("Multiple") || options.some(({ letter }) => letter === answer.trim());
  return list && isOffered ? { text: turn.slice(0, list.index), options } : { text: turn, options: [] };
}

function answerAmong(options: Option[], written: string): string {
  const answer = withoutThinking(written);
  if (answer === "") throw new Unreadable("empty answer");
  if (options.length > 0 && !options.some(({ letter }) => letter === answer)) {
    const letters = options.map(({ letter }) => letter).join(", ");
    throw new Unreadable("answer not among the options", `${quote(answer)} is not one of ${letters}`);
  }
  return answer;
}
