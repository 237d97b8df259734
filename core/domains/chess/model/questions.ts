/** What a simulator is shown of a record, in training and in evaluation. */
import type { ByKind } from "../../../network/mixture.ts";
import type { Random } from "../../../random.ts";
import type { GuidedRecord, SingleTurnRecord } from "../../../records.ts";
import type { ChessProblem, ChessRecord } from "../problem.ts";
import { type Book, NO_HISTORY } from "./book.ts";
import type { Question } from "./situation.ts";

/** How often training hides each thing. The pooled system and the no-guidance control then meet nothing new. */
const HIDDEN_HISTORY_SHARE = 0.1;
const HIDDEN_GUIDANCE_SHARE = 0.25;
const HIDDEN_RATING_SHARE = 0.02;

export type RecordsByKind = ByKind<SingleTurnRecord<ChessProblem>, GuidedRecord<ChessProblem>>;

export function byKind(records: ChessRecord[]): RecordsByKind {
  return {
    single: records.filter((record) => record.kind === "single"),
    guided: records.filter((record) => record.kind === "guided"),
  };
}

export function questionOf(record: ChessRecord, history: Book): Question {
  const { problem } = record;
  if (record.kind === "single") return { problem, history };
  return { problem, history, mistake: { wrongAnswer: record.wrongAnswer, guidance: record.guidance } };
}

export function withGuidance(question: Question, guidance: string): Question {
  return { ...question, mistake: question.mistake && { ...question.mistake, guidance } };
}

/** The position alone, which is all that the naive baseline sees. */
export function impersonal({ problem }: Question): Question {
  return { problem: { ...problem, rating: null }, history: NO_HISTORY };
}

export function sometimesUnguided(question: Question, random: Random): Question {
  return random.next() < HIDDEN_GUIDANCE_SHARE ? withGuidance(question, "") : question;
}

export function partlyHidden(question: Question, random: Random): Question {
  const shown = sometimesUnguided(question, random);
  return {
    mistake: shown.mistake,
    problem: random.next() < HIDDEN_RATING_SHARE ? { ...shown.problem, rating: null } : shown.problem,
    history: random.next() < HIDDEN_HISTORY_SHARE ? NO_HISTORY : shown.history,
  };
}
