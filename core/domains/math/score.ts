import type { ProtocolName } from "../../protocols.ts";
import { targetOf } from "../../records.ts";
import { choiceOf } from "./answers.ts";
import { type MathRecord, offeredIn } from "./problem.ts";
import { readChoice, readFreeAnswer } from "./replies.ts";

const EDGE_MARKS = " .,;:!?";

function withoutEdgeMarks(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && EDGE_MARKS.includes(text[start])) start++;
  while (start < end && EDGE_MARKS.includes(text[end - 1])) end--;
  return text.slice(start, end);
}

/** The order of the steps matters: the full stop in "<b>B.</b>" stays. */
function authorsForm(text: string): string {
  return withoutEdgeMarks(text.replace(/<think>.*?<\/think>/gs, "").trim())
    .replace(/<[^>]+>/g, "")
    .trim()
    .toLowerCase();
}

function matchesForAuthors(record: MathRecord, answer: string): boolean {
  const given = authorsForm(answer);
  // Their fidelity looks at the first token alone.
  const byLetter = record.kind === "single" && record.problem.options.length > 0;
  return given !== "" && (byLetter ? given.split(/\W/, 1)[0] : given) === authorsForm(targetOf(record));
}

function matchesForLab(record: MathRecord, answer: string): boolean {
  const options = offeredIn(record);
  const target = targetOf(record);
  const chosen = readChoice(answer, options);
  if (options.some(({ letter }) => letter === target)) return chosen?.letter === target;
  const wanted = readFreeAnswer(target);
  return wanted !== "" && (readFreeAnswer(answer) === wanted || (chosen !== undefined && choiceOf(chosen) === wanted));
}

const MATCHERS: Record<ProtocolName, typeof matchesForLab> = {
  "authors-v1": matchesForAuthors,
  "lab-v1": matchesForLab,
};

export function score(record: MathRecord, answer: string, protocol: ProtocolName): number {
  return Number(MATCHERS[protocol](record, answer));
}
