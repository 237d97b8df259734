/** Settles what the gathered cells mean: each question's options, key and skills, and what each response chose. */
import { plainAnswer } from "../../core/domains/math/answers.ts";
import { LETTERS, type MathProblem } from "../../core/domains/math/problem.ts";
import { quote } from "../../core/input-error.ts";
import type { Gathering, Response, WrittenQuestion } from "./gather.ts";
import { plainText } from "./markup.ts";
import { type Cell, impliedOptions, type Notation, notationOf, optionNamed } from "./notation.ts";

/** An answer's meaning. `given` is a letter, or text where the problem has no options. */
export interface Meaning {
  problem: MathProblem;
  given: string;
}

type Notations = Record<"answer" | "key", Notation>;

const OF_IMPLIED: Notations = { answer: "number", key: "number" };

/** An id that is the question itself, unlike "Q 17". */
const READS_AS_A_QUESTION = /[?=]|\S\s+\S+\s+\S/;

function textOf({ id, text }: WrittenQuestion): string | null {
  return text ?? (READS_AS_A_QUESTION.test(id) ? plainText(id) : null);
}

function skillsOf({ skills }: WrittenQuestion, subjects: Gathering["subjects"]): string[] {
  const named = [...skills.values()].map((id) => subjects.get(id) ?? { name: id, level: 1 });
  // Level 0 is "Maths".
  const inOrder = named.filter(({ level }) => level > 0).sort((one, other) => one.level - other.level);
  return [...new Set(inOrder.map(({ name }) => name))];
}

const keyCells = ({ keys, options }: WrittenQuestion): Cell[] => [...keys].map((text) => ({ text, options, count: 1 }));

const answerCells = ({ responses, options }: WrittenQuestion): Cell[] =>
  [...responses.values()].map(({ text, count }) => ({ text, count, options }));

const cellsOf = (question: WrittenQuestion): Cell[] => [...answerCells(question), ...keyCells(question)];

/** Gives blank options to questions whose answers are letters or, where there is no text to work from, places. */
function implyOptions(questions: WrittenQuestion[]): void {
  const imply = (isAmong: (question: WrittenQuestion) => boolean, notations: Notation[]): void => {
    const group = questions.filter((question) => question.options.length === 0 && isAmong(question));
    const options = impliedOptions(group.flatMap(cellsOf), notations);
    for (const question of group) question.options = options;
  };
  imply((question) => textOf(question) === null, ["letter", "number"]);
  imply(() => true, ["letter"]);
  imply((question) => impliedOptions(cellsOf(question), ["letter"]).length > 0, ["letter"]);
}

interface Settled {
  key: string | null;
  /** Undefined for a response that names no option. */
  givens: Map<Response, string | undefined>;
}

const TWO_KEYS = "Question with two different keys";

/** The answers that were mostly marked right, the commonest first. */
function acceptedIn(givens: Settled["givens"]): string[] {
  return [...givens]
    .filter(([{ markedRight, count }]) => markedRight > count / 2)
    .sort(([one], [other]) => other.markedRight - one.markedRight)
    .flatMap(([, given]) => given ?? []);
}

/** A string says why the question cannot be used. */
function settleChoices({ options, keys, responses }: WrittenQuestion, notations: Notations): Settled | string {
  if (options.length > LETTERS.length) return `Question with over ${LETTERS.length} options`;
  if ([...keys].some((key) => key.includes("||"))) return "Question with several right options";
  const letterOf = (cell: string, notation: Notation): string | undefined =>
    LETTERS[optionNamed(cell, options, notation) ?? -1];
  const letters = new Set([...keys].map((key) => letterOf(key, notations.key)));
  if (letters.has(undefined)) return "Question whose key is not one of its options";
  if (letters.size > 1) return TWO_KEYS;
  const givens = new Map([...responses.values()].map((each) => [each, letterOf(each.text, notations.answer)]));
  return { key: [...letters, ...acceptedIn(givens)].at(0) ?? null, givens };
}

const freeText = (cell: string): string => plainText(cell).replace(/\s+/g, " ").trim();

/** Every answer that counts as right becomes the key. */
function settleFree({ keys, responses }: WrittenQuestion): Settled | string {
  if (new Set([...keys].map((key) => plainAnswer(freeText(key)))).size > 1) return TWO_KEYS;
  const written = [...keys].flatMap((key) => key.split("||").map(freeText)).filter(Boolean);
  const givens = new Map([...responses.values()].map((each) => [each, freeText(each.text) || undefined]));
  const accepted = acceptedIn(givens);
  // The marks outrank a written key that nobody matched: spreadsheets turn the key 5/6 into "6-May".
  const answered = new Set([...givens.values()].map((given) => plainAnswer(given ?? "")));
  const key = [...written.filter((each) => answered.has(plainAnswer(each))), ...accepted, ...written].at(0);
  const right = new Set([...written, ...accepted].map(plainAnswer));
  for (const [response, given] of givens) if (given && right.has(plainAnswer(given))) givens.set(response, key);
  return { key: key ?? null, givens };
}

function notationsOf(questions: WrittenQuestion[]): Notations {
  const answer = notationOf(questions.flatMap(answerCells), "text");
  return { answer, key: notationOf(questions.flatMap(keyCells), answer) };
}

/** A response that cannot be used has no meaning, and is counted among the gathering's skips. */
export function interpret({ questions, subjects, skips }: Gathering): Map<Response, Meaning> {
  const answered = [...questions.values()].filter(({ responses }) => responses.size > 0);
  const ofListed = notationsOf(answered);
  implyOptions(answered);
  const skip = (reason: string, { place, count, text, question }: Response): void =>
    skips.add(reason, `${place}: ${quote(text)} to question ${quote(question.id)}`, count);

  const meanings = new Map<Response, Meaning>();
  for (const question of answered) {
    const { options, responses } = question;
    const notations = options.some(Boolean) ? ofListed : OF_IMPLIED;
    const settled = options.length > 0 ? settleChoices(question, notations) : settleFree(question);
    if (typeof settled === "string") {
      for (const response of responses.values()) skip(settled, response);
      continue;
    }
    const problem: MathProblem = {
      item: question.id,
      skills: skillsOf(question, subjects),
      question: textOf(question),
      options: options.map((text, place) => ({ letter: LETTERS[place], text })),
      key: settled.key,
    };
    for (const [response, given] of settled.givens) {
      if (given === undefined) skip("Answer that is not one of the options", response);
      else meanings.set(response, { problem, given });
    }
  }
  return meanings;
}
