/** What a language model is told. The labels are those of the StudentSim authors' files, so their tools read ours. */
import { groupBy } from "../../collections.ts";
import type { GuidedRecord } from "../../records.ts";
import { ERROR_TYPES, isErrorType } from "./error-types.ts";
import { DELETE } from "./fragments.ts";
import type { EssayProblem, EssayRecord } from "./problem.ts";
import { wordsOf } from "./words.ts";

const SAMPLES = 3;
const SAMPLE_CHARACTERS = 400;

export function textsOf(records: EssayRecord[]): string[] {
  return records.flatMap((record) => (record.kind === "single" ? [record.answer] : []));
}

export function profile(train: EssayRecord[]): string {
  const texts = textsOf(train);
  if (texts.length === 0) return "Learner profile:\n  Nothing is known of this learner.";
  const words = texts.reduce((total, text) => total + wordsOf(text).length, 0);
  return [
    "Learner profile:",
    `  Texts so far: ${texts.length}, of about ${Math.round(words / texts.length)} words each`,
    `  Errors marked in them: ${countErrors(train) || "none"}`,
    "  Latest texts:",
    ...texts.slice(-SAMPLES).map((text) => `  - ${sample(text)}`),
  ].join("\n");
}

/** An error has a record in each mode, and counts once. */
function countErrors(train: EssayRecord[]): string {
  const errors = new Map(
    train.flatMap(({ problem: { error } }) => (error ? [[JSON.stringify(error), error.type]] : [])),
  );
  return [...groupBy(errors.values(), (type) => (isErrorType(type) ? ERROR_TYPES[type].name : "other"))]
    .sort(([, one], [, other]) => other.length - one.length)
    .map(([name, { length }]) => `${name} ${length}`)
    .join(", ");
}

function sample(text: string): string {
  const characters = [...oneLine(text)];
  return characters.slice(0, SAMPLE_CHARACTERS).join("") + (characters.length > SAMPLE_CHARACTERS ? "…" : "");
}

export function question({ topic, level }: EssayProblem, learnerProfile: string): string {
  return [
    "You are a learner of English. Write your next text as this learner would, with the mistakes they would make.",
    learnerProfile,
    `Topic: ${topic ?? "carry on from your latest text"}${level ? `\nLevel: ${level}` : ""}`,
    "Reply with the text alone.",
  ].join("\n\n");
}

export function tutorTurn({ problem: { error }, mode }: GuidedRecord<EssayProblem>, guidance: string): string {
  const note = guidance && (mode === "rule" ? `Tutor note (rule):\n  ${guidance}` : guidance);
  const mark = error?.wrong ? `[WRONG: ${pythonString(error.wrong)}]` : "[MISSING WORD HERE]";
  const excerpt = error && `Excerpt:\n  ...${oneLine(error.before)} ${mark} ${oneLine(error.after)}...`;
  const request = `Reply with nothing but what belongs in the marked place, or with "${DELETE}" if nothing does.`;
  return [note, excerpt, request].filter(Boolean).join("\n\n");
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** Quoted as Python's `repr` does it. */
function pythonString(text: string): string {
  const escaped = oneLine(text).replaceAll("\\", "\\\\");
  return text.includes("'") && !text.includes('"') ? `"${escaped}"` : `'${escaped.replaceAll("'", "\\'")}'`;
}
