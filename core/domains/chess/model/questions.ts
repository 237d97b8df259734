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
const HIDDEN_SETTING_SHARE = 0.05;

export type RecordsByKind = ByKind<SingleTurnRecord<ChessProblem>, GuidedRecord<ChessProblem>>;

export function byKind(records: ChessRecord[]): RecordsByKind {
  return {
    single: records.filter((record) => record.kind === "single"),
    guided: records.filter((record) => record.kind === "guided"),
  };
}

/** With the record's own guidance unless another is given. */
export function mistakeOf(record: ChessRecord, guidance?: string): Question["mistake"] {
  if (record.kind === "single") return undefined;
  return { wrongAnswer: record.wrongAnswer, guidance: guidance ?? record.guidance };
}

export function questionOf(record: ChessRecord, history: Book): Question {
  return { problem: record.problem, history, mistake: mistakeOf(record) };
}

function withGuidance(question: Question, guidance: string): Question {
  return { ...question, mistake: question.mistake && { ...question.mistake, guidance } };
}

/** The position alone, which is all that the naive baseline sees. */
export function impersonal({ problem }: Question): Question {
  return { problem: { ...problem, rating: null }, history: NO_HISTORY };
}

export function sometimesUnguided(question: Question, random: Random): Question {
  return random.next() < HIDDEN_GUIDANCE_SHARE ? withGuidance(question, "") : question;
}

/** A position that is set up by hand may lack any of these. */
function withoutSetting(problem: ChessProblem, random: Random): ChessProblem {
  const unknown = random.pick([{ rating: null }, { seconds: undefined }, { lastMoves: [], taken: "" }]);
  return { ...problem, ...unknown };
}

export function partlyHidden(question: Question, random: Random): Question {
  const shown = sometimesUnguided(question, random);
  return {
    mistake: shown.mistake,
    prior: shown.prior,
    problem: random.next() < HIDDEN_SETTING_SHARE ? withoutSetting(shown.problem, random) : shown.problem,
    history: random.next() < HIDDEN_HISTORY_SHARE ? NO_HISTORY : shown.history,
  };
}
