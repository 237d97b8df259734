/** What a language model is shown. The headings are those by which the StudentSim authors' files are read. */
import { groupBy } from "../../collections.ts";
import type { GuidedRecord, SingleTurnRecord } from "../../records.ts";
import { labelOf, type MathProblem, type MathRecord, type Option, offeredIn } from "./problem.ts";

type Attempt = SingleTurnRecord<MathProblem>;

const SKILLS_SHOWN = 12;
const ATTEMPTS_SHOWN = 5;
const QUESTION_CHARACTERS = 200;

const isRight = ({ answer, problem }: Attempt): boolean => answer === problem.key;

function accuracy(attempts: Attempt[]): string {
  const right = attempts.filter(isRight).length;
  return `${Math.round((100 * right) / attempts.length)}% right (${right} of ${attempts.length})`;
}

function describeAttempt(attempt: Attempt): string {
  const { question, skills, options, key } = attempt.problem;
  const asked = question?.replace(/\s+/g, " ").slice(0, QUESTION_CHARACTERS) ?? skills.at(-1) ?? "A question";
  const given = options.find(({ letter }) => letter === attempt.answer)?.text || attempt.answer;
  const verdict = isRight(attempt) ? " (right)" : " (wrong)";
  return `  - ${asked} => ${given}${key === null ? "" : verdict}`;
}

export function profile(train: MathRecord[]): string {
  const attempts = train.filter((record) => record.kind === "single");
  if (attempts.length === 0) return "";
  const marked = attempts.filter(({ problem }) => problem.key !== null);
  const bySkill = groupBy(marked, ({ problem }) => problem.skills.at(-1));
  const skills = [...bySkill].filter(([skill]) => skill).sort(([, one], [, other]) => other.length - one.length);
  return [
    "Student profile:",
    ...(marked.length > 0 ? [`  Overall: ${accuracy(marked)}`] : []),
    ...skills.slice(0, SKILLS_SHOWN).map(([skill, onSkill]) => `  ${skill}: ${accuracy(onSkill)}`),
    "  Some of their answers:",
    ...attempts.slice(-ATTEMPTS_SHOWN).map(describeAttempt),
  ].join("\n");
}

function request(options: Option[]): string[] {
  if (options.length === 0) return ["Reply with the answer alone."];
  const list = options.map((option) => `  ${labelOf({ ...option, text: option.text || `Option ${option.letter}` })}`);
  return [["Multiple-choice options:", ...list].join("\n"), "Reply with one letter."];
}

const paragraphs = (...texts: string[]): string => texts.filter(Boolean).join("\n\n");

export function question(problem: MathProblem, profile: string): string {
  const skills = problem.skills.length > 0 ? `[Skill: ${problem.skills.join(", ")}]\n` : "";
  return paragraphs(
    "Play a student of mathematics. Give the answer that this student would give, even where it is wrong.",
    profile,
    skills + (problem.question ?? `Question ${problem.item}, whose text was not recorded.`),
    ...request(problem.options),
  );
}

export function tutorTurn(record: GuidedRecord<MathProblem>, guidance: string): string {
  return paragraphs("That is not right.", guidance, "Try again.", ...request(offeredIn(record)));
}
