/** An answer log as gzipped JSON Lines: its items and skills, then a line for each student. No student is named. */
import type { Readable } from "node:stream";
import type { AnswerLog, History } from "../../core/tracing/answer-log.ts";
import { streamStoredLines } from "../stored-lines.ts";

type Head = Omit<AnswerLog, "students">;
type StoredHistory = Record<keyof History, number[]>;

export function* storedLines({ items, skills, hasTimes, students }: AnswerLog): Generator<Head | StoredHistory> {
  yield { items, skills, hasTimes };
  for (const { item, skill, correct, days } of students) {
    yield { item: [...item], skill: [...skill], correct: [...correct], days: [...days] };
  }
}

export async function readStoredLog(bytes: Readable): Promise<AnswerLog> {
  let head: Head | undefined;
  const students: History[] = [];
  for await (const lines of streamStoredLines<Head | StoredHistory>(bytes)) {
    for (const line of lines) {
      if ("items" in line) head = line;
      else {
        students.push({
          item: new Int32Array(line.item),
          skill: new Int32Array(line.skill),
          correct: new Uint8Array(line.correct),
          days: new Float64Array(line.days),
        });
      }
    }
  }
  if (!head) throw new Error("The stored answer log is empty.");
  return { ...head, students };
}
