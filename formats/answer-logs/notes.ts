/** What a reader should know of how a log was read. Viewers see these, so they name no student and no file. */
import type { AnswerLog } from "../../core/tracing/answer-log.ts";
import type { Clock } from "./clock.ts";

export interface Findings {
  clock: Clock;
  /** Answers with partial credit. */
  partial: number;
  /** Rows that were joined to another row of the same answer. */
  joined: number;
  /** Answers without a skill. */
  skillless: number;
  wereTiesShuffled: boolean;
}

const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function timeNote({ students }: AnswerLog, { timeless, isOrdered }: Clock): string {
  if (timeless !== null)
    return isOrdered ? timeless : `${timeless} The order of the rows is taken as the order of the answers.`;
  // Shows at a glance if the times were read in the wrong unit.
  const longest = students.reduce((most, { days }) => Math.max(most, days[days.length - 1]), 0);
  return `The longest history spans ${longest.toLocaleString("en", { maximumSignificantDigits: 3 })} days.`;
}

export function notesOn(log: AnswerLog, { clock, partial, joined, skillless, wereTiesShuffled }: Findings): string[] {
  const notes = [
    timeNote(log, clock),
    wereTiesShuffled &&
      "Answers that no time tells apart were sorted by result, which gives the results away. They were shuffled.",
    partial > 0 && `Partial credit counts as wrong: ${counted(partial, "answer")}.`,
    joined > 0 &&
      `A question with a row for each skill counts as one answer with a joined skill: ${counted(joined, "row")} joined another.`,
    skillless > 0 && `No skill is given for ${counted(skillless, "answer")}, so one stand-in skill is used.`,
  ];
  return notes.filter((note) => note !== false);
}
