import { buffer } from "node:stream/consumers";
import { NO_HISTORY } from "../../../core/domains/chess/model/book.ts";
import { decodeAdapter, decodePooled } from "../../../core/domains/chess/model/files.ts";
import { byKind, questionOf, withGuidance } from "../../../core/domains/chess/model/questions.ts";
import type { Question } from "../../../core/domains/chess/model/situation.ts";
import type { ChessProblem, ChessRecord } from "../../../core/domains/chess/problem.ts";
import type { EvaluateInput, EvaluateResult } from "../../../core/jobs/evaluation.ts";
import { Random } from "../../../core/random.ts";
import type { GuidedRecord, Prediction } from "../../../core/records.ts";
import { scoreStudent } from "../../../core/scoring.ts";
import type { JobContext } from "../job-context.ts";
import { readJsonLines, writeJsonLines } from "../json-lines.ts";
import { answerQuestions } from "./compact-simulator.ts";

type Guided = GuidedRecord<ChessProblem>;

/** For each record, the guidance of a random one about another position. Empty if all are about the same position. */
export function shuffledGuidance(records: Guided[], random: Random): Map<ChessRecord, string> {
  if (records.every(({ problem }) => problem.fen === records[0].problem.fen)) return new Map();
  const donorFor = (record: Guided): Guided => {
    let donor = record;
    while (donor.problem.fen === record.problem.fen) donor = random.pick(records);
    return donor;
  };
  return new Map(records.map((record) => [record, donorFor(record).guidance]));
}

interface Asked {
  prediction: Prediction;
  field: Exclude<keyof Prediction, "recordId">;
  question: Question;
}

export async function evaluate(input: EvaluateInput, context: JobContext): Promise<EvaluateResult> {
  const pooled = decodePooled(await buffer(context.read(input.pooled)));
  const students: EvaluateResult["students"] = [];
  for (const [index, student] of input.students.entries()) {
    const records = await readJsonLines<ChessRecord>(context, student.test);
    const adapter = student.adapter && decodeAdapter(await buffer(context.read(student.adapter)));
    const shuffled = shuffledGuidance(byKind(records).guided, new Random(input.seed, `shuffled guidance ${index}`));

    const asked: Asked[] = [];
    const predictions = records.map((record) => {
      const prediction: Prediction = { recordId: record.id, answer: "" };
      const question = questionOf(record, adapter?.history ?? NO_HISTORY);
      const other = shuffled.get(record);
      asked.push({ prediction, field: "answer", question });
      if (question.mistake) asked.push({ prediction, field: "withoutGuidance", question: withGuidance(question, "") });
      if (other !== undefined) {
        asked.push({ prediction, field: "withShuffledGuidance", question: withGuidance(question, other) });
      }
      return prediction;
    });

    const phase = `Answering as student ${index + 1} of ${input.students.length}`;
    const questions = asked.map(({ question }) => question);
    const answers = await answerQuestions(pooled, adapter?.factors, questions, (answered) =>
      context.progress((index + answered / asked.length) / input.students.length, phase),
    );
    for (const [at, { prediction, field }] of asked.entries()) prediction[field] = answers[at];

    const { file } = await writeJsonLines(context, predictions);
    students.push({ studentId: student.id, predictions: file, scores: scoreStudent(records, predictions) });
  }
  const total = students.reduce((sum, { scores }) => sum + scores.singleTurnRecords + scores.guidedRecords, 0);
  context.log(`Answered and scored ${total} records. Students: ${students.length}.`);
  return { students };
}
