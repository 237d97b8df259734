/** Settles what the gathered cells mean: each question's options, key and skills, and what each response chose. */
import { plainAnswer } from "../../core/domains/math/answers.ts";
import { LETTERS, type MathProblem } from "../../core/domains/math/problem.ts";
import { quote } from "../tables/row.ts";
import type { Gathering, Response, WrittenQuestion } from "./gather.ts";
import { plainText } from "./markup.ts";
import { type Cell, impliedOptions, type Notation, notationOf, optionNamed } from "./notation.ts";

/** An answer's meaning. `given` is a letter, or text where the problem has no options. */
export interface Meaning {
  problem: MathProblem;
  given: string;
}

/** An id that is the question itself, unlike "Q 17". */
const READS_AS_A_QUESTION = /[?=]|\S\s+\S+\s+\S/;

function textOf({ id, text }: WrittenQuestion): string | null {
  return text ?? (READS_AS_A_QUESTION.test(id) ? plainText(id) : null);
}

function skillsOf({ skills }: WrittenQuestion, subjects: Gathering["subjects"]): string[] {
  const named = [...skills].map((id) => subjects.get(id) ?? { name: id, level: 1 });
  // Level 0 is "Maths".
  const inOrder = named.filter(({ level }) => level > 0).sort((one, other) => one.level - other.level);
  return [...new Set(inOrder.map(({ name }) => name))];
}

const keyCells = ({ keys, options }: WrittenQuestion): Cell[] => [...keys].map((text) => ({ text, options, count: 1 }));

const answerCells = ({ responses, options }: WrittenQuestion): Cell[] =>
  [...responses.values()].map(({ text, count }) => ({ text, count, options }));

/** Numbers name options only where there is no text to show that they are sums' answers. */
function implyOptions(questions: WrittenQuestion[]): void {
  for (const hasText of [false, true]) {
    const group = questions.filter((each) => each.options.length === 0 && (textOf(each) !== null) === hasText);
    const cells = [...group.flatMap(answerCells), ...group.flatMap(keyCells)];
    const options = impliedOptions(cells, hasText ? ["letter"] : ["letter", "number"]);
    for (const question of group) question.options = options;
  }
}

const freeText = (cell: string): string => plainText(cell).replace(/\s+/g, " ").trim();

/** A problem with its responses' meanings, or why the question cannot be used. */
function settle(
  question: WrittenQuestion,
  notations: Record<"answer" | "key", Notation>,
): { key: string | null; givens: Map<Response, string | undefined> } | string {
  const { options, responses } = question;
  const isFree = options.length === 0;
  const read = (cell: string, notation: Notation): string | undefined =>
    isFree ? freeText(cell) || undefined : LETTERS[optionNamed(cell, options, notation) ?? -1];
  if (options.length > LETTERS.length) return `Question with over ${LETTERS.length} options`;
  if (!isFree && [...question.keys].some((key) => key.includes("||"))) return "Question with several right options";

  const keys = [...question.keys].map((key) => read(key.split("||")[0], notations.key));
  if (keys.includes(undefined)) return "Question whose key is not one of its options";
  if (new Set(keys.map((key) => plainAnswer(key ?? ""))).size > 1) return "Question with two different keys";

  const givens = new Map([...responses.values()].map((each) => [each, read(each.text, notations.answer)]));
  const accepted = [...responses.values()]
    .filter((response) => givens.get(response) && response.markedRight > response.count / 2)
    .sort((one, other) => other.markedRight - one.markedRight);
  const acceptedTexts = accepted.map((response) => givens.get(response) ?? "");
  if (!isFree) return { key: keys[0] ?? acceptedTexts[0] ?? null, givens };

  // The marks outrank a written key that nobody matched: spreadsheets turn the key 5/6 into "6-May".
  const written = keys.at(0);
  const isMatched =
    written !== undefined && [...givens.values()].some((given) => plainAnswer(given ?? "") === plainAnswer(written));
  const key = (isMatched ? written : (acceptedTexts[0] ?? written)) ?? null;
  if (key === null) return { key, givens };
  const alsoRight = new Set(
    [key, ...acceptedTexts, ...[...question.keys].flatMap((cell) => cell.split("||").map(freeText))].map(plainAnswer),
  );
  for (const [response, given] of givens) if (given && alsoRight.has(plainAnswer(given))) givens.set(response, key);
  return { key, givens };
}

/** A response that cannot be used has no meaning, and is counted among the gathering's skips. */
export function interpret({ questions, subjects, skips }: Gathering): Map<Response, Meaning> {
  const answered = [...questions.values()].filter(({ responses }) => responses.size > 0);
  const withOwnOptions = new Set(answered.filter(({ options }) => options.length > 0));
  implyOptions(answered);
  const meanings = new Map<Response, Meaning>();
  for (const hasOwn of [true, false]) {
    const group = answered.filter((question) => withOwnOptions.has(question) === hasOwn);
    const notations = { answer: notationOf(group.flatMap(answerCells)), key: notationOf(group.flatMap(keyCells)) };
    for (const question of group) {
      const settled = settle(question, notations);
      if (typeof settled === "string") {
        for (const { place, count } of question.responses.values())
          skips.add(settled, `${place}: question ${quote(question.id)}`, count);
        continue;
      }
      const problem: MathProblem = {
        item: question.id,
        skills: skillsOf(question, subjects),
        question: textOf(question),
        options: question.options.map((text, place) => ({ letter: LETTERS[place], text })),
        key: settled.key,
      };
      for (const [response, given] of settled.givens) {
        if (given !== undefined) meanings.set(response, { problem, given });
        else
          skips.add(
            "Answer that is not one of the options",
            `${response.place}: ${quote(response.text)}`,
            response.count,
          );
      }
    }
  }
  return meanings;
}
