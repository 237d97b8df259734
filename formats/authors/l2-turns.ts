import type { EssayProblem } from "../../core/domains/l2/problem.ts";
import { type Conversation, type Understood, Unreadable } from "./conversation.ts";

export const LEARNER_ANCHOR = /^Learner profile:/m;

const RULE_HEADING = "Tutor note (rule):";
const EXCERPT_HEADING = "Excerpt:\n";
/** The wrong words are written as Python's `repr` writes a string. */
const MARK = /\[WRONG: (?<quote>['"])(?<wrong>(?:\\.|(?!\k<quote>)[^\\\n])*)\k<quote>\]|\[MISSING WORD HERE\]/;
const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|U(000[\da-f]{5})|(.))/g;
const ESCAPED_LETTERS: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

export function understandEssay({ prompt, answer, revision }: Conversation): Understood<EssayProblem> {
  if (answer.trim() === "") throw new Unreadable("empty answer");
  const task = {
    topic: lastField(prompt, /^[ \xa0]*Topic:(.*)$/gm),
    level: lastField(prompt, /^[ \xa0]*Level:\s(\S+)/gm),
  };
  if (!revision) return { problem: task, answer };

  const { tutorTurn, correction } = revision;
  if (correction.trim() === "") throw new Unreadable("empty answer", "the correction is empty");
  const heading = tutorTurn.indexOf(EXCERPT_HEADING);
  const guidance = (heading > 0 ? tutorTurn.slice(0, heading) : tutorTurn).replace(RULE_HEADING, "").trim();
  const error = markedError(tutorTurn.slice(heading < 0 ? 0 : heading + EXCERPT_HEADING.length), guidance);
  const mode = tutorTurn.startsWith(RULE_HEADING) ? "rule" : "point";
  return { problem: { ...task, error }, answer, revision: { guidance, correction, mode } };
}

/** The last, because earlier essays are quoted above the task. */
function lastField(prompt: string, line: RegExp): string | null {
  const value = [...prompt.matchAll(line)].at(-1)?.[1].trim();
  return value && value !== "?" && value !== "None" ? value : null;
}

function markedError(excerpt: string, guidance: string): EssayProblem["error"] {
  const mark = MARK.exec(excerpt);
  if (!mark) throw new Unreadable("no marked error", "the tutor's turn has no [WRONG: '…'] or [MISSING WORD HERE]");
  const [after] = excerpt.slice(mark.index + mark[0].length).split(/\.\.\.(?:\n\n|\s*$)/, 1);
  return {
    before: excerpt.slice(0, mark.index).replace(/^\s*\.\.\./, ""),
    wrong: unescaped(mark.groups?.wrong ?? ""),
    after,
    type: /there is an? (.{1,80}) issue\./.exec(guidance)?.[1] ?? null,
  };
}

function unescaped(repr: string): string {
  return repr.replace(ESCAPE, (_escape, byte?: string, short?: string, long?: string, letter = "") => {
    const code = byte ?? short ?? long;
    return code ? String.fromCodePoint(Number.parseInt(code, 16)) : (ESCAPED_LETTERS[letter] ?? letter);
  });
}
